"""Making, listing and revoking shares."""

import logging

import pytest

from api.models import Share
from api.shares import services
from tests.client import Player, ok, refusal
from tests.service import at_once, id_of
from tests.tables import our_models


@pytest.fixture
def path(ada, bo):
    return ada.begin("rainbow-world", bo)


def listed(player, path):
    return ok(player.get(f"{path}/shares"))["results"]


def test_a_guests_share_opens_a_private_match(bo, path, stranger, settings):
    settings.PUBLIC_URL = "https://club.example"
    made = ok(bo.post(f"{path}/shares"))
    assert made["link"] == f"https://club.example/#/shared/{id_of(path)}/{made['token']}"
    assert (made["expires_at"], made["player"]) == (None, {"id": bo.id, "name": "Bo", "is_bot": False})
    assert ok(Player(token=made["token"]).get(path))["visibility"] == "private"
    assert refusal(stranger.get(path)) == (404, "not_found")


def test_members_see_whose_shares_there_are_and_which_they_can_revoke(ada, bo, path, clock):
    first = ada.share(path)
    clock.advance(1)
    second = bo.share(path)
    assert [(each["label"], each["revocable"]) for each in listed(bo, path)] == [("Ada", False), ("Bo", True)]
    assert [each["revocable"] for each in listed(ada, path)] == [True, True]
    moved = ok(bo.move(path, "write_fact", text="Salt is money."))["match"]
    for match in (ok(ada.get(path)), moved, ok(bo.post(f"{path}/resign"))):
        assert {each["id"]: each["player"] for each in match["shares"]} == {
            first.id: ada.id,
            second.id: bo.id,
        }


def test_a_spectator_neither_makes_nor_sees_nor_revokes_shares(ada, bo, cy, path):
    public = ada.begin("rainboard", bo, visibility="public")
    for match, expected in ((public, (403, "not_seated")), (path, (404, "not_found"))):
        share = ada.share(match)
        answers = (
            cy.post(f"{match}/shares"),
            cy.get(f"{match}/shares"),
            cy.delete(f"{match}/shares/{share.id}"),
        )
        assert set(map(refusal, answers)) == {expected}
    assert ok(cy.get(public))["shares"] == []


def test_only_the_maker_and_the_host_revoke(ada, bo, path):
    hosts, *guests = ada.share(path), bo.share(path), bo.share(path)
    assert refusal(bo.delete(f"{path}/shares/{hosts.id}")) == (403, "not_host")
    for revoker, share in zip((ada, bo), guests, strict=True):
        ok(revoker.delete(f"{path}/shares/{share.id}"))
        assert refusal(share.get(path)) == (401, "unauthenticated")
        assert refusal(revoker.delete(f"{path}/shares/{share.id}")) == (404, "not_found")
    ok(hosts.get(path))


def test_hosting_another_match_gives_no_right_to_revoke(ada, bo, path):
    share = ada.share(path)
    assert refusal(bo.delete(f"{bo.open('rainboard')}/shares/{share.id}")) == (404, "not_found")


def test_a_retry_gets_the_same_token_until_the_share_has_ended(ada, path):
    first, second = (ada.post(f"{path}/shares", key="k") for _ in range(2))
    assert (ok(second), second["Idempotent-Replay"]) == (ok(first), "true")
    assert len(listed(ada, path)) == 1
    ok(ada.delete(f"{path}/shares/{ok(first)['id']}"))
    assert refusal(ada.post(f"{path}/shares", key="k")) == (404, "not_found")
    assert listed(ada, path) == []


def test_the_token_is_in_no_table_log_record_or_later_answer(ada, path, caplog):
    caplog.set_level(logging.DEBUG, "api")
    made = ok(ada.post(f"{path}/shares", key="a key that is not stored"))
    share = Player(token=made["token"])
    answers = [
        share.get(path),
        share.get("/players/me"),
        ada.get(f"{path}/shares"),
        ada.get("/players/me/data"),
    ]
    rows = [list(model.objects.values_list()) for model in our_models()]
    answers += [ada.delete(f"{path}/shares/{made['token']}"), ada.delete(f"{path}/shares/{made['id']}")]
    answers.append(share.get(path))
    assert caplog.records
    kept = repr([rows, [vars(record) for record in caplog.records]])
    assert "not stored" not in kept
    assert made["token"].removeprefix("rs_") not in kept + repr([each.content for each in answers[:4]])


def test_the_download_lists_my_shares_only(ada, bo, path):
    ada.share(path)
    mine = bo.share(path)
    assert [(each["id"], each["match"]) for each in ok(bo.get("/players/me/data"))["shares"]] == [
        (mine.id, id_of(path))
    ]


def test_one_member_cannot_use_up_the_matchs_limit(ada, bo, path, monkeypatch):
    monkeypatch.setattr(services, "MAX_PER_MEMBER", 2), monkeypatch.setattr(services, "MAX_PER_MATCH", 3)
    first, _ = ada.share(path), ada.share(path)
    assert "You have 2 shares" in ada.post(f"{path}/shares").json()["detail"]
    bo.share(path)
    assert refusal(bo.post(f"{path}/shares")) == (409, "too_many")
    ok(ada.delete(f"{path}/shares/{first.id}"))
    bo.share(path)


def test_a_share_made_during_a_removal_does_not_outlive_it(committing, ada, bo, path):
    at_once(lambda: bo.post(f"{path}/shares"), lambda: ok(ada.delete(f"{path}/seats/1")))
    assert not Share.objects.exists()


@pytest.mark.parametrize(
    "typed",
    [
        *("2040-05-01T00:00:00Z", " 2040-05-01 02:00+02:00 ", "2040-05-01T00:00", "2040-05-01"),
        *("2040-05-01 00:00 UTC", "1 May 2040"),
    ],
)
def test_an_expiry_is_read_as_people_type_it(ada, path, clock, typed):
    assert (
        ok(ada.post(f"{path}/shares", {"expires_at": typed}))["expires_at"] == "2040-05-01T00:00:00.000000Z"
    )


def test_a_bad_expiry_is_refused_by_name(ada, path):
    for typed in ("2001-01-01T00:00:00Z", "tomorrow", 3600, "9000000000", True, "9999-12-31T23:59:59-12:00"):
        answer = ada.post(f"{path}/shares", {"expires_at": typed})
        assert [error["field"] for error in answer.json()["errors"]] == ["expires_at"]
