"""Past positions, rematches and forks."""

import pytest

from tests.client import ok, refusal
from tests.service import play_on, stored

GAMES = ["rainboard", "lords-of-color", "rainbow-world"]


def test_a_past_version_is_the_match_as_it_stood_rounded_down_to_a_command(ada, bo):
    path = ada.begin("lords-of-color", bo)
    stood = {}
    for seed in range(14):
        match = ok(ada.get(path))
        stood[match["version"]] = match | {"can": []}
        play_on(path, ada, bo, moves=1, seed=seed)
    for version, match in stood.items():
        assert ok(ada.get(f"{path}?version={version}")) | {"can": []} == match
    events = ada.events(path)
    ends = [event["version"] - 1 for event in events[1:] if event["command"]] + [len(events)]
    assert len(ends) < len(events)
    for version in range(ends[0], len(events) + 1):
        assert ok(ada.get(f"{path}?version={version}"))["version"] == max(
            end for end in ends if end <= version
        )
    assert ok(ada.get(f"{path}?version=1"))["status"] == "lobby"
    assert refusal(ada.get(f"{path}?version={len(events) + 1}")) == (404, "not_found")


def test_a_latecomer_can_look_back_to_before_they_came(ada, bo, cy):
    path = ada.begin("rainbow-world", bo)
    before = ok(ada.get(path))
    ok(cy.post("/matches/join", {"code": before["code"]}))
    then = ok(cy.get(f"{path}?version={before['version']}"))
    assert (then["you"], then["state"]) == (None, before["state"])


def test_only_a_finished_match_is_played_again_and_only_by_its_players(ada, bo, cy):
    path = ada.begin("rainboard", bo, visibility="public")
    again = [("rematch", None), ("forks", {"version": stored(path).table.version})]
    assert {refusal(ada.post(f"{path}/{route}", body)) for route, body in again} == {(409, "not_finished")}
    end = ok(ada.post(f"{path}/resign"))["version"]
    assert {refusal(cy.post(f"{path}/{route}", body)) for route, body in again} == {(403, "not_seated")}
    for version in (1, end):
        assert refusal(ada.post(f"{path}/forks", {"version": version})) == (400, "invalid")


def test_a_rematch_has_the_same_settings_and_bots_and_fresh_dice(ada, bo, cy):
    path = ada.begin("rainboard", bo, bots=["hard"], options={"win": "line"}, turn_seconds=60, max_seats=4)
    ok(ada.post(f"{path}/resign")), ok(bo.post(f"{path}/resign"))
    old, new = ok(bo.get(path)), ok(bo.post(f"{path}/rematch"))
    for field in ("game", "options", "turn_seconds", "max_seats", "visibility"):
        assert new[field] == old[field]
    assert (new["status"], new["host"], new["seeded"]) == ("lobby", bo.id, False)
    assert [seat["level"] for seat in new["seats"]] == [None, "hard"]
    assert stored(new["id"]).table.seed != stored(path).table.seed
    assert refusal(cy.post(f"/matches/{new['id']}/join")) == (404, "not_found")
    assert ok(ada.post(f"/matches/{new['id']}/join"))["you"] == 2
    assert ok(ada.get(f"{path}/audit"))["ok"]


def test_who_is_removed_from_a_rematch_cannot_walk_back_in(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign")), ok(ada.post(f"{path}/rematch"))
    lobby = f"/matches/{ok(bo.post(f'{path}/rematch'))['id']}"
    ok(ada.delete(f"{lobby}/seats/1"))
    assert refusal(bo.post(f"{lobby}/join")) == refusal(bo.post(f"{path}/rematch")) == (404, "not_found")


def test_a_rematch_that_was_given_up_can_be_offered_anew(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign"))
    first = ok(ada.post(f"{path}/rematch"))["id"]
    ok(ada.post(f"/matches/{first}/resign"))
    second = ok(bo.post(f"{path}/rematch"))["id"]
    assert ok(ada.get(path))["rematch"] == second != first


def fork(host, guest, path, version):
    forked = ok(host.post(f"{path}/forks", {"version": version}))
    new = f"/matches/{forked['id']}"
    assert refusal(host.post(f"{new}/start")) == (409, "too_few_players")
    ok(guest.post(f"{new}/join"))
    ok(host.post(f"{new}/start"))
    return new


@pytest.mark.parametrize("game", GAMES)
def test_a_fork_plays_on_and_verifies(ada, bo, game):
    path = ada.begin(game, bo)
    play_on(path, ada, bo, moves=5)
    then = ok(ada.get(path))
    ok(ada.post(f"{path}/resign")), bo.post(f"{path}/resign")
    new = fork(ada, bo, path, then["version"])
    origin = {"match": then["id"], "version": then["version"], "hash": then["head"]}
    assert ok(bo.get(new))["forked_from"] == origin
    assert stored(new).table.seed != stored(path).table.seed
    play_on(new, ada, bo, moves=30)
    for player in (ada, bo):
        player.post(f"{new}/resign")
    assert {check["status"] for check in ok(bo.get(f"{new}/audit"))["checks"]} == {"passed"}


def test_a_fork_starts_from_the_same_position(ada, bo):
    path = ada.begin("rainbow-world", bo)
    ok(ada.move(path, "write_fact", text="Rivers run uphill."))
    ok(bo.move(path, "award", card=1))
    then = ok(ada.move(path, "set_topic", stack=1, topic="Water"))["match"]
    ok(bo.move(path, "write_fact", text="This comes too late."))
    ok(bo.post(f"{path}/resign"))
    assert ok(ada.get(fork(ada, bo, path, then["version"])))["state"] == then["state"]


def test_a_fork_holds_no_bid_that_was_face_down(ada, bo):
    path = ada.begin("lords-of-color", bo)
    play_on(path, ada, bo, moves=3)
    then = ok(ada.get(path))
    assert then["state"]["bids"]
    ok(ada.post(f"{path}/resign")), ok(bo.post(f"{path}/resign"))
    state = ok(ada.get(fork(ada, bo, path, then["version"])))["state"]
    assert (state["round"], state["bids"], len(state["your_tokens"])) == (1, [], 4)
