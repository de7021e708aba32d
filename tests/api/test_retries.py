"""No move is lost or doubled, even when requests are retried or concurrent."""

from functools import partial

import pytest
from django.db import OperationalError

from api.matches.presenter import MatchPresenter
from games import projections
from tests.client import ok, refusal
from tests.service import at_once, stored

FACT = {"type": "write_fact", "text": "The moon hums."}


def count(player, path, type):
    return sum(event["type"] == type for event in player.events(path))


def statuses(responses):
    return sorted(response.status_code for response in responses)


def test_concurrent_and_later_retries_have_one_effect_and_the_same_response(committing, ada, bo, cy):
    path = ada.begin("lords-of-color", bo, cy)
    convert = next(move for move in ada.legal_moves(path) if move["type"] == "convert")
    before = stored(path).table.version
    send = partial(ada.post, f"{path}/moves", convert, key="tap")
    responses = at_once(*[send] * 10)
    assert stored(path).table.version == before + 1
    ok(bo.post(f"{path}/resign"))
    responses.append(send())
    assert statuses(responses) == [201] * 11
    assert [response.json()["events"] for response in responses] == [responses[0].json()["events"]] * 11
    assert sum("Idempotent-Replay" not in response for response in responses) == 1


def test_a_retry_does_not_repeat_a_move_that_is_still_legal(committing, ada, bo):
    path = ada.begin("rainbow-world", bo)
    first = ok(ada.post(f"{path}/moves", FACT, key="k"))
    ok(bo.post(f"{path}/moves", FACT, key="k"))
    again = ada.post(f"{path}/moves/?expected_version=1", dict(reversed(FACT.items())), key="k")
    assert (ok(again)["events"], again["Idempotent-Replay"]) == (first["events"], "true")
    assert ok(ada.post(f"{path}/moves", FACT, key="k"))["events"] == first["events"]
    assert len(ok(ada.get(path))["state"]["stacks"]) == 2


def test_a_rejected_request_does_not_use_up_its_key(committing, ada, bo):
    path = ada.begin("rainbow-world", bo)
    assert refusal(ada.post(f"{path}/moves", {"type": "award", "card": 1}, key="k")) == (422, "no_such_card")
    ok(ada.post(f"{path}/moves", FACT, key="k"))


def test_a_key_cannot_be_reused_with_another_body(committing, ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.post(f"{path}/moves", FACT, key="k"))
    for body in (FACT | {"text": "Another."}, {"type": "satisfied", "value": True}):
        assert refusal(ada.post(f"{path}/moves", body, key="k")) == (422, "idempotency_key_reused")


def test_a_key_over_255_characters_is_rejected(ada, bo):
    path = ada.begin("rainbow-world", bo)
    assert refusal(ada.post(f"{path}/moves", FACT, key="k" * 256)) == (400, "invalid")


@pytest.mark.parametrize(
    ("where", "name", "was_stored"), [(projections, "project", False), (MatchPresenter, "events", True)]
)
def test_a_retry_after_a_failure_before_or_after_the_commit_stores_the_move_once(
    committing, ada, bo, monkeypatch, where, name, was_stored
):
    def fail(*_):
        raise OperationalError("The connection was lost.")

    path = ada.begin("rainbow-world", bo)
    before = stored(path).table.version
    with monkeypatch.context() as patch:
        patch.setattr(where, name, fail)
        response = ada.post(f"{path}/moves", FACT, key="k")
    assert (refusal(response), response["Retry-After"]) == ((503, "unavailable"), "1")
    assert stored(path).table.version == before + was_stored
    retry = ada.post(f"{path}/moves", FACT, key="k")
    assert (retry.status_code, "Idempotent-Replay" in retry) == (201, was_stored)
    assert stored(path).table.version == before + 1


def test_concurrent_retries_create_one_match(committing, ada):
    created = at_once(*[partial(ada.post, "/matches", {"game": "rainboard"}, key="new")] * 5)
    (match,) = ok(ada.get("/matches"))["results"]
    assert {ok(response)["id"] for response in created} == {match["id"]}


def test_every_lobby_command_can_be_retried(committing, ada, bo):
    match = ok(ada.post("/matches", {"game": "rainboard"}))
    path = f"/matches/{match['id']}"
    for send in (
        partial(bo.post, "/matches/join", {"code": match["code"]}),
        partial(ada.post, f"{path}/bots", {"level": "easy"}),
        partial(ada.post, f"{path}/bots", {"level": "hard"}),
        partial(ada.delete, f"{path}/seats/1"),
        partial(ada.post, f"{path}/start"),
        partial(ada.post, f"{path}/resign"),
        partial(ada.post, f"{path}/rematch"),
    ):
        key = f"send at {stored(path).table.version}"
        first, again = send(key=key), send(key=key)
        assert (ok(again), again.status_code) == (ok(first), first.status_code)
        assert again["Idempotent-Replay"] == "true"


def test_a_retry_by_a_player_who_left_shows_no_later_changes(committing, ada, bo, cy):
    path = ada.open("rainboard", bo)
    left = ok(bo.delete(f"{path}/seats/1", key="k"))
    ok(cy.post("/matches/join", {"code": ok(ada.get(path))["code"]}))
    assert ok(bo.delete(f"{path}/seats/1", key="k"))["seats"] == left["seats"]
    assert len(ok(ada.get(path))["seats"]) == 2


def test_concurrent_awards_are_all_applied(committing, ada, new_player):
    givers = [new_player(f"Giver {number}") for number in range(11)]
    path = ada.begin("rainbow-world", *givers)
    ok(ada.post(f"{path}/moves", FACT))
    assert statuses(at_once(*(partial(giver.move, path, "award", card=1) for giver in givers))) == [201] * 11
    assert sum(ok(ada.get(path))["state"]["candies"][0].values()) == 11
    assert ok(ada.get(f"{path}/audit"))["ok"]


def test_only_one_of_concurrent_moves_with_the_same_expected_version_is_applied(committing, ada, bo, cy):
    path = ada.begin("rainbow-world", bo, cy)
    route = f"{path}/moves?expected_version={stored(path).table.version}"
    assert statuses(at_once(*(partial(player.post, route, FACT) for player in (ada, bo, cy)))) == [
        201,
        409,
        409,
    ]


def test_only_one_of_concurrent_joins_gets_the_last_seat(committing, ada, new_player):
    path = ada.open("rainboard", max_seats=2, visibility="public")
    racers = [new_player(f"Racer {number}") for number in range(10)]
    responses = at_once(*(partial(racer.post, f"{path}/join") for racer in racers))
    assert statuses(responses) == [200] + [409] * 9
    (winner,) = [
        racer.id for racer, response in zip(racers, responses, strict=True) if response.status_code == 200
    ]
    assert stored(path).table.people == [ada.id, winner]


def test_a_join_concurrent_with_the_start_is_either_seated_or_rejected(committing, ada, bo, cy):
    for _ in range(5):
        path = ada.open("rainboard", bo, visibility="public")
        started, joined = at_once(partial(ada.post, f"{path}/start"), partial(cy.post, f"{path}/join"))
        seats = len(ok(started)["seats"])
        assert (seats, joined.status_code) in [(3, 200), (2, 409)]
        assert len(ok(ada.get(path))["state"]["pawns"]) == seats


def test_concurrent_rematch_requests_create_one_lobby(committing, ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign"))
    first, second = map(
        ok, at_once(partial(ada.post, f"{path}/rematch"), partial(bo.post, f"{path}/rematch"))
    )
    assert first["id"] == second["id"] == ok(ada.get(path))["rematch"]
    assert set(stored(first["id"]).table.people) == {ada.id, bo.id}
    assert count(ada, path, "rematch_offered") == 1


def test_a_player_who_is_erased_while_joining_keeps_no_seat(committing, ada, new_player):
    path = ada.open("rainboard", visibility="public")
    for _ in range(5):
        leaver = new_player("Leaver")
        _, erased = at_once(partial(leaver.post, f"{path}/join"), partial(leaver.delete, "/players/me"))
        assert erased.status_code == 204
        assert stored(path).table.people == [ada.id]
