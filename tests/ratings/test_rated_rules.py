"""Which matches can be rated, and what their hosts can't do."""

import pytest

from games import catalog
from games.engine.commands import Command
from games.engine.lifecycle import Create
from games.engine.memory import EPOCH
from games.engine.referee import open_match
from games.engine.shapes import Refusal
from games.selectors.matches import load
from games.services import lobby as lobby_service
from tests.client import ok, refusal
from tests.ratings.matches import GAME, counted, lobby, resign, results, started, under_way
from tests.service import id_of, play_on, stored, work


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"game": "rainbow-world"}, "cooperative"),
        ({"seed": "known"}, "seed"),
        ({"bots": ["easy"]}, "bots"),
        ({"takebacks": True}, "takebacks"),
        ({"game": "lords-of-color", "max_seats": 1}, "2 people"),
    ],
)
def test_a_match_that_cannot_be_rated_is_refused_with_the_cause(ada, settings, cause):
    problem = ada.post("/matches", {"game": GAME, "rated": True} | settings).json()
    assert problem["code"] == "invalid"
    assert cause in problem["detail"]


def test_older_rules_cannot_be_rated(ada):
    older = next(game for game in catalog.all_versions() if game.rules < catalog.current()[game.id].rules)
    with pytest.raises(Refusal, match="newest rules"):
        lobby_service.new_lobby(older, ada.id, rated=True, max_seats=2)


@pytest.mark.parametrize(
    ("engine", "fields"), [(1, {}), (2, {"forked_from": {"match": "other", "version": 9, "hash": "0"}})]
)
def test_the_engine_rates_no_fork_and_no_match_of_its_first_version(engine, fields):
    create = Command(Create(game=GAME, max_seats=2, seed="00", rated=True, **fields), player="host")
    with pytest.raises(Refusal, match="rated"):
        open_match(catalog.current()[GAME], "match", create, EPOCH, str, engine=engine)


def test_a_host_alone_can_neither_add_a_bot_nor_start(ada):
    path = lobby(ada, game="lords-of-color")
    assert not {"add_bot", "start"} & set(ok(ada.get(path))["actions"])
    assert refusal(ada.post(f"{path}/bots", {"level": "easy"}))[1] == "invalid"
    assert refusal(ada.post(f"{path}/start"))[1] == "too_few_players"


def test_a_host_without_a_seat_can_close_the_lobby_which_leaves_no_result(ada, bo, cy):
    path = resign(lobby(ada, bo, cy, play=False), ada)
    assert (stored(path).table.status, results(path)) == ("finished", [])


def test_a_host_without_a_seat_can_neither_end_the_match_nor_remove_a_player(ada, bo, cy):
    path = started(ada, bo, cy, play=False)
    assert "resign" not in ok(ada.get(path))["actions"]
    assert refusal(ada.post(f"{path}/resign"))[1] == "not_seated"
    assert refusal(ada.delete(f"{path}/seats/0"))[1] == "already_started"


def test_a_host_who_resigns_loses_and_cannot_end_it_for_the_others(ada, bo, cy):
    path = resign(started(ada, bo, cy, game="lords-of-color"), ada)
    assert refusal(ada.post(f"{path}/resign"))[1] == "not_seated"
    assert refusal(bo.delete(f"{path}/seats/2"))[1] == "already_started"
    assert stored(path).table.status == "active"


@pytest.mark.parametrize("way", ["erasure", "staff"])
def test_the_match_goes_on_when_a_host_without_a_seat_is_gone(ada, bo, cy, way):
    path = under_way(ada, bo, cy, play=False)
    if way == "erasure":
        ok(ada.delete("/players/me"))
    else:
        lobby_service.remove_as_staff(load(id_of(path)), ada.id)
    assert results(resign(path, bo)) == [("left", 2), ("won", 1)]
    assert counted(path)


def test_a_host_who_plays_and_is_erased_loses(ada, bo):
    path = under_way(ada, bo)
    ok(ada.delete("/players/me"))
    assert results(path) == [("left", 2), ("won", 1)]
    assert counted(path)


def test_it_counts_when_everyone_leaves_in_turn(ada, bo):
    path = resign(under_way(ada, bo, game="lords-of-color"), bo, ada)
    assert results(path)[:2] == [("left", 2), ("left", 3)]
    assert counted(path)


def test_it_does_not_count_before_everyone_has_moved(ada, bo):
    path = started(ada, bo)
    play_on(path, ada, bo, moves=1)
    assert results(resign(path, ada)) == [("left", 2), ("won", 1)]
    assert not counted(path)


def test_it_does_not_count_if_only_the_clock_moved_for_the_opponent(clock, ada, bo):
    path = started(ada, bo, turn_seconds=60, options={})
    while stored(path).table.status == "active":
        play_on(path, ada)
        clock.advance(61)
        work(path, steps=1)
    assert results(path) == [("won", 1), ("left", 2)]
    assert not counted(path)


def test_a_rematch_is_rated_and_a_fork_is_not(ada, bo):
    path = under_way(ada, bo)
    point = {"version": stored(path).table.version}
    resign(path, bo)
    rematch, fork = ok(ada.post(f"{path}/rematch")), ok(ada.post(f"{path}/forks", point))
    assert (rematch["rated"], rematch["queued"], fork["rated"]) == (True, False, False)
    assert refusal(ada.post(f"/matches/{rematch['id']}/start"))[1] == "too_few_players"


def test_a_rematch_still_allows_takebacks(ada, bo):
    path = resign(started(ada, bo, rated=False, takebacks=True), bo)
    assert ok(ada.post(f"{path}/rematch"))["takebacks"]
