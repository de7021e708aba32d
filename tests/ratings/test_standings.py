"""Totals and ratings, and how the sweep, a rebuild and the audit keep them right."""

from datetime import timedelta
from functools import partial
from itertools import combinations
from random import Random

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from events.fields import new_id
from events.models import StoredEvent
from games.audit.ratings import has_right_ratings, standing_faults
from games.engine.rating import NEWCOMER
from games.models import Match, Result, Standing
from games.projections import standings
from games.selectors.ratings import ratings_of
from games.services.results import rebuild_standings, sweep
from tests.client import ok
from tests.games.test_auditing import run
from tests.ratings.matches import (
    GAME,
    every_figure,
    ratings_in_order,
    resign,
    results,
    standing,
    started,
    stored_ratings,
    under_way,
)
from tests.service import at_once, id_of, stored, tampering


def add_result(players, seconds=0, **columns):
    """The rows of a rated match with no log, in which the players came in this order."""
    shared = {"is_fork": False, "is_queued": True, "is_rated": True} | columns
    match, at = new_id(), timezone.now() + timedelta(seconds=seconds)
    for seat, player in enumerate(players):
        own = {"seat": seat, "player": player, "result": "lost" if seat else "won", "place": seat + 1}
        Result.objects.create(match=match, game=GAME, finished_at=at, **own, **shared)
    return match


@pytest.fixture
def series(clock, ada, bo):
    """Two rated matches. Ada won the first, and Bo the second."""
    paths = []
    for loser in (bo, ada):
        paths.append(resign(under_way(ada, bo), loser))
        clock.advance(1)
    rebuild_standings()
    return paths


def test_the_ratings_are_there_when_the_last_request_is_answered(committing, ada, bo, cy):
    resign(under_way(ada, bo), bo)
    ratings = ratings_of(GAME, [ada.id, bo.id, cy.id])
    assert ratings[ada.id] > ratings[cy.id] == NEWCOMER.rating > ratings[bo.id]
    assert standing(bo).items() >= {"played": 1, "won": 0, "left": 1, "matches": 1}.items()


def test_a_failure_to_apply_a_result_fails_no_request_and_the_sweep_makes_up_for_it(
    committing, ada, bo, monkeypatch
):
    with monkeypatch.context() as patch:
        patch.setattr(standings, "_save", lambda _: 1 / 0)
        resign(under_way(ada, bo), bo)
    assert (stored_ratings(), run("audit")) == ({}, [])
    sweep()
    assert standing(ada)["matches"] == 1


def test_an_unrated_match_is_in_the_totals_and_its_fork_is_not(ada, bo):
    path = started(ada, bo, rated=False)
    point = {"version": stored(path).table.version}
    fork = "/matches/" + ok(ada.post(f"{resign(path, bo)}/forks", point))["id"]
    ok(bo.post(f"{fork}/join"))
    ok(ada.post(f"{fork}/start"))
    assert results(resign(fork, bo)) == [("won", 1), ("left", 2)]
    rebuild_standings()
    assert standing(ada).items() >= {"played": 1, "won": 1, "matches": 0, "rating": None}.items()
    assert run("audit") == []


def test_the_order_in_which_matches_arrive_changes_no_rating(db, clock):
    random, players = Random(0), [new_id() for _ in range(5)]
    for _ in range(9):
        # Few different times, so that match ids decide the order too.
        add_result(random.sample(players, random.randint(2, 3)), seconds=random.randrange(4))
        standings.apply_some(GAME)
    while standings.apply_some(GAME):
        pass
    assert list(standing_faults()) == []
    assert stored_ratings() == ratings_in_order()
    assert all(map(has_right_ratings, set(Result.objects.values_list("match", flat=True))))


def test_a_player_is_listed_after_five_different_opponents_in_counted_matches_from_the_queue(db):
    player, *others = (new_id() for _ in range(6))
    add_result([player, *others[:3]])
    add_result([others[3], player, others[0]])
    add_result([player, others[4]], is_queued=False)
    add_result([player, others[4]], is_rated=False)
    standings.apply_some(GAME)
    assert not Standing.objects.filter(is_listed=True)
    add_result([others[4], player])
    standings.apply_some(GAME)
    assert [each.player for each in Standing.objects.filter(is_listed=True)] == [player]
    assert list(standing_faults()) == []


def test_every_standing_is_visited_once_in_pages(db, monkeypatch):
    monkeypatch.setattr(standings, "PLAYERS_PER_QUERY", 2)
    players = sorted(new_id() for _ in range(7))
    add_result(players[1:5])
    Standing.objects.bulk_create(Standing(player=each, game=GAME) for each in (*players[:2], *players[5:]))
    assert sorted(standings.players_and_games()) == [(player, GAME) for player in players]


def test_the_audit_finds_each_wrong_figure_and_a_rebuild_restores_it(series, ada):
    first, mine = Result.objects.filter(match=id_of(series[0])), Standing.objects.filter(player=ada.id)
    right = every_figure()
    for damage, named in [
        (partial(first.update, place=1), "results"),
        (first.delete, "results"),
        (partial(first.update, rating=1600), "ratings"),
        (partial(first.update, is_in_standing=False), "ratings"),
        (partial(mine.update, won=7, rating=2000, is_listed=True), "won, rating, is_listed"),
        (mine.delete, "every figure"),
    ]:
        damage()
        assert any(f" in: {named}." in fault for fault in run("audit"))
        assert run("rebuild") == []
        assert every_figure() == right


def test_a_rebuild_from_nothing_gives_the_same_figures_although_a_player_was_erased(series, bo):
    right = every_figure()
    ok(bo.delete("/players/me"))
    for model in (Match, Result, Standing):
        model.objects.all().delete()
    assert (run("rebuild"), every_figure()) == ([], right)


def test_a_rebuild_of_one_match_repairs_the_ratings_that_followed_from_it(series):
    right = every_figure()
    standings.withdraw(id_of(series[0]))
    rebuild_standings()
    assert stored_ratings() == ratings_in_order() != {}
    assert (run("rebuild", id_of(series[0])), every_figure()) == ([], right)


def test_the_sweep_adds_the_results_of_a_match_that_an_earlier_release_finished(ada, bo):
    path = resign(started(ada, bo, rated=False), bo)
    Result.objects.all().delete()
    Match.objects.update(has_results=False)
    assert run("audit") == []
    sweep()
    assert (results(path), standing(ada)["won"]) == ([("won", 1), ("left", 2)], 1)


def test_the_sweep_tries_a_damaged_log_once_and_then_only_reads(ada, bo):
    resign(started(ada, bo, rated=False), bo)
    Result.objects.all().delete()
    Match.objects.update(has_results=False)
    with tampering():
        StoredEvent.objects.filter(version=2).delete()
    sweep()
    with CaptureQueriesContext(connection) as queries:
        sweep()
    assert [query["sql"].split()[0] for query in queries] == ["SELECT", "SELECT"]


def test_matches_that_finish_at_once_during_an_audit_and_a_rebuild_are_rated_in_order(
    committing, ada, bo, cy, new_player
):
    di = new_player("Di")
    pairs = list(combinations((ada, bo, cy, di), 2))
    paths = [under_way(*pair) for pair in pairs]
    # An erasure finishes several matches in one transaction. Di is in three, and nobody else resigns those.
    resignations = [
        partial(resign, path, pair[0]) for path, pair in zip(paths, pairs, strict=True) if di not in pair
    ]
    *_, erased, audit, rebuild = at_once(
        *resignations, partial(di.delete, "/players/me"), partial(run, "audit"), partial(run, "rebuild")
    )
    assert (erased.status_code, audit, rebuild) == (204, [], [])
    while standings.pending_games():
        sweep()
    assert [standing(player)["played"] for player in (ada, bo, cy, di)] == [3, 3, 3, 3]
    assert (stored_ratings(), run("audit")) == (ratings_in_order(), [])
