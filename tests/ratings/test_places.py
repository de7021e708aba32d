"""Each seat's result, for every way that a match can end."""

from random import Random

import pytest
from msgspec.structs import replace

from games import catalog
from games.engine.game import Outcome
from games.engine.lifecycle import Join, Resign
from games.engine.memory import MemoryMatch
from games.engine.results import results_of
from games.testing.play import play


def begun(game, **settings):
    return MemoryMatch(catalog.current()[game], **settings)


def results(match, outcome=None):
    table = replace(match.table, outcome=outcome) if outcome else match.table
    return [(each.result, each.place) for each in results_of(match.game, table)]


def leave(match, *seats):
    for seat in seats:
        match.act(seat, Resign())
    return match


def test_a_match_that_goes_on_has_no_results():
    assert results(begun("rainboard", people=2)) == []


def test_the_first_to_leave_is_last_of_all():
    match = leave(begun("lords-of-color", people=3), 2, 0)
    assert results(match) == [("left", 2), ("won", 1), ("left", 3)]


def test_one_who_loses_is_ahead_of_a_leaver():
    match = leave(begun("lords-of-color", people=3), 0)
    assert results(match, Outcome((2,), "any")) == [("left", 3), ("lost", 2), ("won", 1)]


def test_a_leaver_is_last_although_their_bot_has_won():
    match = leave(begun("lords-of-color", people=3), 0)
    assert results(match, Outcome((0,), "any")) == [("left", 3), ("lost", 1), ("lost", 1)]


def test_it_is_no_draw_that_engine_1_names_no_winner_when_a_leavers_bot_has_won():
    match = leave(begun("lords-of-color", people=3, engine=1), 0)
    match.table = replace(match.table, state=replace(match.table.state, victory=(0, "any")))
    assert results(match, Outcome((), "any")) == [("left", 3), ("lost", 1), ("lost", 1)]


def test_people_who_lose_to_an_automaton_tie():
    match = begun("lords-of-color", people=2)
    assert results(match, Outcome((2,), "any")) == [("lost", 2), ("lost", 2), ("won", 1)]


def test_automata_that_everyone_has_left_neither_win_nor_lose():
    match = leave(begun("lords-of-color", people=1), 0)
    assert results(match) == [("left", 3), ("undecided", 1), ("undecided", 1)]


def test_a_match_that_reaches_its_limit_is_drawn():
    match = begun("rainboard", people=2, options={"setup": "random", "max_turns": 10})
    assert results(play(match, Random(0), 100)) == [("drawn", 1), ("drawn", 1)]


@pytest.mark.parametrize("engine", [1, 2])
def test_a_match_that_its_host_ends_is_undecided(engine):
    match = leave(begun("rainboard", bots=["easy", "easy"], engine=engine), 0)
    assert results(match) == [("undecided", 1), ("undecided", 1)]


def test_an_author_who_came_back_to_a_world_has_not_left_it():
    match = leave(begun("rainbow-world", people=4), 1, 2)
    match.act(1, Join())
    assert results(match, Outcome((), "any")) == [
        ("undecided", 1),
        ("undecided", 1),
        ("left", 4),
        ("undecided", 1),
    ]
