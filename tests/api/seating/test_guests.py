from types import SimpleNamespace

import pytest

from api import sweep
from api.guests import services
from api.guests.selectors import invitations_of
from api.http import throttling
from api.models import Guest
from api.staff.acts import bans
from api.staff.acts.record import Actor
from events.fields import new_id
from games.audit.matches import audit_match
from games.services.rebuilding import rebuild
from tests.api.seating.guests import assert_shut_out, block, end, invite, listed, statuses
from tests.client import Player, ok, refusal
from tests.service import id_of, stored


@pytest.fixture
def lobby(ada, bo):
    """Ada's private lobby, to which she has invited Bo."""
    path = ada.open("rainboard", max_seats=2)
    ok(invite(ada, path, bo))
    return path


def test_a_guest_finds_the_match_and_joins_by_id(lobby, ada, bo):
    assert (listed(bo), listed(bo, ""), listed(bo, "mine=true")) == ([lobby], [], [])
    seen = ok(bo.get(lobby))
    assert (seen["invited"], seen["actions"]) == (True, ["join", "decline_invitation"])
    assert statuses(ada, lobby) == {bo.id: "open"}
    joined = ok(bo.post(f"{lobby}/join"))
    assert (joined["you"], joined["invited"]) == (1, False)
    assert (listed(bo), statuses(ada, lobby)) == ([], {})


def test_a_guest_gets_no_code_no_talk_and_no_share(lobby, bo):
    assert ok(bo.get(lobby))["code"] is None
    assert (
        refusal(bo.get(f"{lobby}/messages")) == refusal(bo.post(f"{lobby}/shares", {})) == (403, "not_seated")
    )


def test_only_the_host_manages_invitations(lobby, ada, bo, cy):
    assert "invite" in ok(ada.get(lobby))["actions"]
    for player, expected in ((bo, (403, "not_host")), (cy, (404, "not_found"))):
        answers = invite(player, lobby, cy), player.get(f"{lobby}/invitations"), end(player, lobby, ada)
        assert {refusal(each) for each in answers} == {expected}


def test_an_invitation_stays_out_of_the_log_and_survives_a_rebuild(lobby, ada, bo):
    assert bo.id not in str(ada.events(lobby))
    assert audit_match(id_of(lobby)).faults == []
    rebuild(id_of(lobby))
    assert listed(bo) == [lobby]


def test_an_invitation_holds_no_seat(lobby, ada, bo, cy):
    ok(ada.post(f"{lobby}/bots", {"level": "easy"}))
    assert "join" not in ok(bo.get(lobby))["actions"]
    assert "invite" not in ok(ada.get(lobby))["actions"]
    assert refusal(bo.post(f"{lobby}/join")) == refusal(invite(ada, lobby, cy)) == (409, "match_full")


def test_a_guest_can_decline_twice_and_be_invited_again(lobby, ada, bo):
    ok(end(bo, lobby, bo)), ok(end(bo, lobby, bo))
    assert statuses(ada, lobby) == {bo.id: "declined"}
    assert_shut_out(bo, lobby)
    assert ok(invite(ada, lobby, bo))["status"] == "open"
    assert listed(bo) == [lobby]


def test_the_host_can_withdraw_twice(lobby, ada, bo):
    ok(end(ada, lobby, bo)), ok(end(ada, lobby, bo))
    assert statuses(ada, lobby) == {}
    assert_shut_out(bo, lobby)


@pytest.mark.parametrize(("step", "code"), [("start", "already_started"), ("resign", "not_active")])
def test_an_invitation_ends_with_the_lobby(lobby, ada, bo, step, code):
    ok(ada.post(f"{lobby}/bots", {"level": "easy"}))
    ok(ada.post(f"{lobby}/{step}"))
    assert_shut_out(bo, lobby)
    assert refusal(invite(ada, lobby, bo)) == (409, code)


def test_an_invitation_to_a_world_lasts_while_it_runs(ada, bo, cy, new_player):
    world = ada.open("rainbow-world", new_player("Di"))
    ok(invite(ada, world, bo))
    ok(ada.post(f"{world}/start"))
    ok(invite(ada, world, cy))
    assert [ok(each.post(f"{world}/join"))["you"] for each in (bo, cy)] == [2, 3]


def test_a_removed_guest_needs_a_new_invitation(lobby, ada, bo):
    ok(bo.post("/matches/join", {"code": ok(ada.get(lobby))["code"]}))
    ok(ada.delete(f"{lobby}/seats/1"))
    assert_shut_out(bo, lobby)
    ok(invite(ada, lobby, bo))
    assert ok(bo.post(f"{lobby}/join"))["you"] == 1


def test_invitations_pass_to_a_new_host_but_end_when_their_maker_is_removed(ada, bo, cy):
    path = ada.open("rainboard", cy)
    ok(invite(ada, path, bo))
    ok(ada.post(f"{path}/hand-over", {"seat": 1}))
    assert statuses(cy, path) == {bo.id: "open"}
    ok(cy.delete(f"{path}/seats/0"))
    assert_shut_out(bo, path)


@pytest.mark.parametrize("banned", ["host", "guest"])
def test_a_ban_ends_an_invitation_for_good(lobby, ada, bo, cy, banned):
    staff, player = Actor(cy.id, "Spam."), ada if banned == "host" else bo
    bans.ban(staff, player.id, remove_seats=False)
    assert invite(ada, lobby, bo).status_code == (401 if banned == "host" else 404)
    bans.unban(staff, player.id)
    assert_shut_out(bo, lobby)


def test_an_invitation_is_in_both_downloads_and_goes_with_an_erasure(lobby, ada, bo):
    (record,) = ok(bo.get("/players/me/data"))["invitations"]
    assert (record["match"], record["inviter"]) == (id_of(lobby), ada.id)
    assert ok(ada.get("/players/me/data"))["invitations"] == [record]
    ok(bo.delete("/players/me"))
    assert not Guest.objects.exists()
    assert refusal(invite(ada, lobby, bo)) == (404, "not_found")


def test_a_block_hides_the_invitation_and_the_host_cannot_tell(ada, bo, cy):
    path = ada.open("rainboard")
    block(bo, ada), block(ada, cy)
    for guest in (bo, cy):
        assert ok(invite(ada, path, guest))["status"] == "open"
        assert (listed(guest), listed(guest, "order=created")) == ([], [])
    assert statuses(ada, path) == {bo.id: "open", cy.id: "open"}


def test_a_hand_over_does_not_get_around_a_block(ada, bo, cy):
    path = ada.open("rainboard", cy)
    block(bo, ada)
    ok(invite(ada, path, bo))
    ok(ada.post(f"{path}/hand-over", {"seat": 1}))
    assert listed(bo) == []


def test_a_wrong_id_is_refused_with_its_cause(ada, bo):
    path = ada.open("rainboard", bo)
    causes = {ada.id: "yourself", bo.id: "already takes part", new_id(): "No player", "Bo": "must be an id"}
    for id, cause in causes.items():
        assert cause in invite(ada, path, Player(id)).json()["detail"]


def test_an_id_may_be_pasted_in_capitals_with_spaces(lobby, ada, cy):
    assert ok(invite(ada, lobby, Player(f" {cy.id.upper()}\n")))["player"]["id"] == cy.id


def test_a_held_seat_is_not_an_invitation_by_id(ada, bo):
    old = ada.begin("rainboard", bo)
    ok(bo.post(f"{old}/resign"))
    path = "/matches/" + ok(ada.post(f"{old}/rematch"))["id"]
    answers = invite(ada, path, bo), end(ada, path, bo), end(bo, path, bo)
    assert {refusal(each) for each in answers} == {(400, "invalid")}


def test_a_retry_changes_nothing(lobby, ada, cy):
    first = ok(invite(ada, lobby, cy, key="once"))
    assert ok(invite(ada, lobby, cy)) == first
    ok(end(cy, lobby, cy))
    assert ok(invite(ada, lobby, cy, key="once")) == first | {"status": "declined"}


def test_a_guest_who_joins_during_a_read_is_still_a_guest_of_the_older_table(lobby, bo):
    before = stored(lobby).table
    ok(bo.post(f"{lobby}/join"))
    assert [bo.id in invitations_of([table])[table.id] for table in (before, stored(lobby).table)] == [
        True,
        False,
    ]


@pytest.mark.parametrize("limit", ["MAX_PER_MATCH", "MAX_OPEN_PER_HOST"])
def test_open_invitations_have_limits(lobby, ada, bo, cy, monkeypatch, limit):
    monkeypatch.setattr(services, limit, 1)
    assert refusal(invite(ada, lobby, cy)) == (409, "too_many")
    ok(end(ada, lobby, bo))
    ok(invite(ada, lobby, cy))


def test_inviting_one_person_again_and_again_is_throttled(ada, bo, cy, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(throttling, "time", SimpleNamespace(time=lambda: 0))
    monkeypatch.setattr(services, "INVITATIONS_BY_PAIR", throttling.Rate("invitations", 1, 3600))
    ok(cy.request("PATCH", "/players/me", {"is_bot": True}))
    paths = [ada.open("rainboard") for _ in range(2)]
    assert [invite(ada, path, guest).status_code for guest in (bo, cy) for path in paths] == [
        201,
        429,
        201,
        201,
    ]


def test_the_sweep_deletes_only_the_guests_of_closed_matches(lobby, ada, bo):
    closed = ada.open("rainboard")
    ok(invite(ada, closed, bo))
    ok(ada.post(f"{closed}/resign"))
    sweep.prune()
    assert [guest.match for guest in Guest.objects.all()] == [id_of(lobby)]
