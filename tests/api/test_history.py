"""Past positions, rematches and forks."""

import pytest

from tests.client import ok, refusal
from tests.service import play_on, stored

GAMES = ["rainboard", "lords-of-color", "rainbow-world"]


def test_a_past_version_shows_the_match_as_it_was(ada, bo):
    path = ada.begin("lords-of-color", bo)
    by_version, present_only = {}, {"can": [], "actions": [], "claimable_at": None, "tag": None}
    for seed in range(14):
        match = ok(ada.get(path))
        by_version[match["version"]] = match | present_only
        play_on(path, ada, bo, moves=1, seed=seed)
    for version, match in by_version.items():
        assert ok(ada.get(f"{path}?version={version}")) | present_only == match


def test_a_past_version_is_rounded_down_to_the_end_of_a_command(ada, bo):
    path = ada.begin("lords-of-color", bo)
    for seed in range(14):
        play_on(path, ada, bo, moves=1, seed=seed)
    events = ada.events(path)
    ends = [event["version"] - 1 for event in events[1:] if event["command"]] + [len(events)]
    assert len(ends) < len(events)
    for version in range(ends[0], len(events) + 1):
        assert ok(ada.get(f"{path}?version={version}"))["version"] == max(
            end for end in ends if end <= version
        )


def test_version_1_is_the_lobby(ada, bo):
    path = ada.begin("lords-of-color", bo)
    assert ok(ada.get(f"{path}?version=1"))["status"] == "lobby"


def test_a_future_version_is_not_found(ada, bo):
    path = ada.begin("lords-of-color", bo)
    events = ada.events(path)
    assert refusal(ada.get(f"{path}?version={len(events) + 1}")) == (404, "not_found")


def test_a_late_joiner_can_read_versions_from_before_they_joined(ada, bo, cy):
    path = ada.begin("rainbow-world", bo)
    before = ok(ada.get(path))
    ok(cy.post("/matches/join", {"code": before["code"]}))
    past = ok(cy.get(f"{path}?version={before['version']}"))
    assert (past["you"], past["state"]) == (None, before["state"])


@pytest.mark.parametrize("route", ["rematch", "forks"])
def test_an_active_match_has_no_rematch_or_fork(ada, bo, route):
    path = ada.begin("rainboard", bo)
    body = {"version": stored(path).table.version} if route == "forks" else None
    assert refusal(ada.post(f"{path}/{route}", body)) == (409, "not_finished")


@pytest.mark.parametrize("route", ["rematch", "forks"])
def test_a_spectator_cannot_request_a_rematch_or_fork(ada, bo, cy, route):
    path = ada.begin("rainboard", bo, visibility="public")
    body = {"version": stored(path).table.version} if route == "forks" else None
    ok(ada.post(f"{path}/resign"))
    assert refusal(cy.post(f"{path}/{route}", body)) == (403, "not_seated")


def test_a_fork_cannot_start_from_the_lobby(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign"))
    assert refusal(ada.post(f"{path}/forks", {"version": 1})) == (400, "invalid")


@pytest.fixture
def rematch(ada, bo):
    """The path of a finished match, and the rematch that Bo has offered."""
    path = ada.begin("rainboard", bo, bots=["hard"], options={"win": "line"}, turn_seconds=60, max_seats=4)
    ok(ada.post(f"{path}/resign")), ok(bo.post(f"{path}/resign"))
    return path, ok(bo.post(f"{path}/rematch"))


def test_a_rematch_has_the_same_settings_and_bots(rematch, bo):
    path, new = rematch
    old = ok(bo.get(path))
    for field in ("game", "options", "turn_seconds", "max_seats", "visibility"):
        assert new[field] == old[field]
    assert (new["status"], new["host"], new["seeded"]) == ("lobby", bo.id, False)
    assert [seat["level"] for seat in new["seats"]] == [None, "hard", None]


def test_a_rematch_has_a_new_seed(rematch):
    path, new = rematch
    assert stored(new["id"]).table.seed != stored(path).table.seed


def test_only_previous_players_can_join_a_private_rematch(rematch, ada, cy):
    _, new = rematch
    assert refusal(cy.post(f"/matches/{new['id']}/join")) == (404, "not_found")
    assert ok(ada.post(f"/matches/{new['id']}/join"))["you"] == 0


def test_a_match_with_a_rematch_passes_the_audit(rematch, ada):
    path, _ = rematch
    assert ok(ada.get(f"{path}/audit"))["ok"]


def test_a_player_removed_from_a_rematch_cannot_rejoin(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign")), ok(ada.post(f"{path}/rematch"))
    lobby = f"/matches/{ok(bo.post(f'{path}/rematch'))['id']}"
    ok(ada.delete(f"{lobby}/seats/1"))
    assert refusal(bo.post(f"{lobby}/join")) == refusal(bo.post(f"{path}/rematch")) == (404, "not_found")


def test_an_abandoned_rematch_can_be_offered_again(ada, bo):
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
def test_a_fork_can_be_played_to_the_end_and_passes_the_audit(ada, bo, game):
    path = ada.begin(game, bo)
    play_on(path, ada, bo, moves=5)
    past = ok(ada.get(path))
    ok(ada.post(f"{path}/resign")), bo.post(f"{path}/resign")
    new = fork(ada, bo, path, past["version"])
    origin = {"match": past["id"], "version": past["version"], "hash": past["head"]}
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
    past = ok(ada.move(path, "set_topic", stack=1, topic="Water"))["match"]
    ok(bo.move(path, "write_fact", text="This comes too late."))
    ok(bo.post(f"{path}/resign"))
    assert ok(ada.get(fork(ada, bo, path, past["version"])))["state"] == past["state"]


def test_a_fork_does_not_copy_hidden_bids(ada, bo):
    path = ada.begin("lords-of-color", bo)
    play_on(path, ada, bo, moves=3)
    past = ok(ada.get(path))
    assert past["state"]["bids"]
    ok(ada.post(f"{path}/resign")), ok(bo.post(f"{path}/resign"))
    state = ok(ada.get(fork(ada, bo, path, past["version"])))["state"]
    assert (state["round"], state["bids"], len(state["your_tokens"])) == (1, [], 4)
