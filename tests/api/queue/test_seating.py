from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api import models
from api.queue import seating, services
from games.models import Match
from games.services import lobby
from tests import installed
from tests.api.queue.steps import entry_of, match_of, people_in, queue, wait
from tests.client import ok, refusal


def kinds_in(match):
    return sorted(seat["kind"] for seat in match["seats"])


@pytest.fixture
def only_sweeps(monkeypatch):
    monkeypatch.setattr(seating, "seat_at_once", lambda entry: None)


def test_the_second_player_is_seated_at_once_in_a_started_match_with_a_clock(ada, bo, cy):
    assert queue(ada, rated=True, entropy="owl")["status"] == "waiting"
    entry = queue(bo, " Rainboard ", rated=True, seats=2, entropy="elk")
    match = match_of(ada)
    assert (entry["status"], entry["match"], people_in(match)) == ("seated", match["id"], {ada.id, bo.id})
    assert (match["status"], match["turn_seconds"], entry["turn_seconds"]) == ("active", 90, 90)
    assert (match["rated"], match["queued"]) == (True, True)
    path = f"/matches/{match['id']}"
    joins = [event["data"] for event in ada.events(path) if event["type"] == "seat_taken"]
    assert {join["player"]: join["entropy"] for join in joins} == {ada.id: "owl", bo.id: "elk"}
    assert ok(ada.get(f"{path}/audit"))["ok"]
    assert refusal(cy.get(path)) == (404, "not_found")


def test_the_seats_are_drawn_by_lot(ada, bo, monkeypatch):
    first_seats = set()
    for seed in (0, 1):
        monkeypatch.setattr(seating, "SystemRandom", lambda seed=seed: Random(seed))
        for player in (ada, bo):
            ok(player.post("/queue", {"game": "rainboard"}, key=str(seed)))
        first_seats.add(match_of(ada)["seats"][0]["player"]["id"])
    assert first_seats == {ada.id, bo.id}


def test_distant_ratings_meet_after_a_wait(clock, ada, bo, monkeypatch):
    monkeypatch.setattr(services, "ratings_of", lambda game, players: {ada.id: 1500.2, bo.id: 1800.0})
    assert [queue(each)["rating_range"] for each in (ada, bo)] == [100, 100]
    wait(clock, 19)
    assert (entry_of(ada)["status"], entry_of(ada)["rating_range"]) == ("waiting", 290)
    wait(clock, 1)
    assert people_in(match_of(ada)) == {ada.id, bo.id}


def test_a_blocked_player_meets_someone_else(ada, bo, cy):
    ok(ada.post("/players/me/blocks", {"player": bo.id}))
    assert [queue(each)["status"] for each in (ada, bo, cy)] == ["waiting", "waiting", "seated"]
    assert people_in(match_of(cy)) == {ada.id, cy.id}


def test_an_outside_bot_meets_only_a_person_who_allows_it(ada, bo, cy):
    models.Player.objects.filter(id=cy.id).update(is_bot=True)
    assert [queue(each)["status"] for each in (cy, ada)] == ["waiting", "waiting"]
    queue(ada, allow_bots=True)
    assert people_in(match_of(ada)) == {ada.id, cy.id}


def test_bots_fill_the_table_of_those_who_agree_after_the_wait(clock, ada, bo, cy):
    queue(ada, seats=4, bots_after_seconds=10)
    queue(bo, seats=4, bots_after_seconds=600)
    queue(cy, seats=4)
    wait(clock, 9)
    assert entry_of(ada)["status"] == "waiting"
    wait(clock, 1)
    match = match_of(ada)
    assert (kinds_in(match), people_in(match)) == (["bot", "bot", "human", "human"], {ada.id, bo.id})
    assert entry_of(cy)["status"] == "waiting"
    assert ok(ada.get(f"/matches/{match['id']}/audit"))["ok"]


def test_automata_take_the_seats_that_nobody_asked_for(ada, bo):
    queue(ada, "lords-of-color", seats=1)
    queue(bo, "lords-of-color", bots_after_seconds=0)
    assert kinds_in(match_of(ada)) == ["automaton", "automaton", "human"]
    assert kinds_in(match_of(bo)) == ["automaton", "bot", "human"]


def test_a_cooperative_game_starts_without_a_clock(ada, bo):
    assert [queue(each, "rainbow-world")["turn_seconds"] for each in (ada, bo)] == [None, None]
    assert (match_of(ada)["status"], match_of(ada)["turn_seconds"]) == ("active", None)


def test_a_sweep_that_can_seat_nobody_only_reads(ada, bo):
    with CaptureQueriesContext(connection) as empty:
        seating.sweep()
    assert len(empty) == 1
    queue(ada)
    queue(bo, rated=True)
    with CaptureQueriesContext(connection) as queries:
        seating.sweep()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "SELECT"]


def test_a_table_that_fails_is_undone_and_tried_later_and_holds_up_no_other(
    only_sweeps, clock, new_player, monkeypatch, caplog
):
    ada, bo, cy, di = map(new_player, ("Ada", "Bo", "Cy", "Di"))
    for player, game in ((ada, "rainbow-world"), (bo, "rainbow-world"), (cy, "rainboard"), (di, "rainboard")):
        queue(player, game)
        clock.advance(1)
    append = seating.append_new_match

    def fail_for_worlds(game, *arguments):
        result = append(game, *arguments)
        assert not game.cooperative
        return result

    with monkeypatch.context() as patch:
        patch.setattr(seating, "append_new_match", fail_for_worlds)
        seating.sweep()
        seating.sweep()
    assert [entry_of(each)["status"] for each in (ada, bo, cy, di)] == ["waiting"] * 2 + ["seated"] * 2
    assert (Match.objects.count(), caplog.text.count("failed to start")) == (1, 1)
    wait(clock, 30)
    assert people_in(match_of(ada)) == {ada.id, bo.id}


CHANGES = {
    "cancels": lambda bo, ada: ok(bo.delete("/queue")),
    "asks for another game": lambda bo, ada: queue(bo, "rainbow-world"),
    "blocks": lambda bo, ada: ok(bo.post("/players/me/blocks", {"player": ada.id})),
    "is erased": lambda bo, ada: ok(bo.delete("/players/me")),
    "is banned": lambda bo, ada: models.Player.objects.filter(id=bo.id).update(is_banned=True),
    "becomes a bot": lambda bo, ada: models.Player.objects.filter(id=bo.id).update(is_bot=True),
}


@pytest.mark.parametrize("change", CHANGES)
def test_a_group_that_changes_after_it_was_chosen_is_not_seated(only_sweeps, ada, bo, monkeypatch, change):
    queue(ada)
    queue(bo)
    seat = seating._seat
    monkeypatch.setattr(seating, "_seat", lambda *arguments: (CHANGES[change](bo, ada), seat(*arguments)))
    seating.sweep()
    assert (entry_of(ada)["status"], Match.objects.count()) == ("waiting", 0)


def test_a_player_who_reaches_the_limit_of_matches_loses_their_entry(ada, bo, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(lobby, "MAX_UNFINISHED", 1)
    queue(ada)
    ada.open("rainboard")
    assert queue(bo)["status"] == "waiting"
    assert refusal(ada.get("/queue")) == (404, "not_found")
    assert refusal(ada.post("/queue", {"game": "rainboard"})) == (409, "too_many_matches")


def test_entries_for_a_game_that_was_uninstalled_are_passed_over(only_sweeps, ada, bo, caplog):
    queue(ada)
    queue(bo)
    with installed.without("rainboard"):
        seating.sweep()
    assert (entry_of(ada)["status"], caplog.text) == ("waiting", "")
