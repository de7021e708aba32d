from random import Random

import pytest
from msgspec.structs import replace

from games.catalog.rainboard.board import area_of, clear_runs
from games.catalog.rainboard.bots.distance import TurnEstimator
from games.catalog.rainboard.options import RainboardOptions
from games.engine.game import Outcome, Sight
from games.engine.memory import MemoryMatch
from tests.games.catalog.rainboard.boards import GAME, ORANGE, RED, drawn, offered, play, walk

STRONG_LEVELS = ["normal", "hard"]


def choose(level, position, seed=0):
    seat = position.to_play
    sight = Sight(seat, RainboardOptions(win=position.win), GAME.view(position, seat, {}), offered(position))
    return GAME.bots[level](sight, Random(seed))


def turns_left(picture, win):
    position = drawn(picture)
    return TurnEstimator(area_of(position.obstacles), win).turns_left(area_of(position.pawns[RED]))


@pytest.mark.parametrize("win", ["group", "line"])
def test_the_estimate_grows_with_distance(win):
    rows = ["R R R R R R . .", "R R R R R . R .", "R R R R R . . R"]
    won, near, far = (turns_left(row, win) for row in rows)
    assert 0 == won < near < far


@pytest.mark.parametrize("win", ["group", "line"])
def test_the_estimate_grows_with_the_number_of_separated_pawns(win):
    assert turns_left("R R R R R . R .", win) < turns_left("R R R R . . R R", win)


def test_the_estimate_goes_around_obstacles():
    assert turns_left("R R R R R # . R", "group") > turns_left("R R R R R . . R", "group")


@pytest.mark.parametrize("level", STRONG_LEVELS)
@pytest.mark.parametrize("win", ["group", "line"])
def test_a_bot_takes_a_win_rather_than_block(level, win):
    picture = """
        O O O O O . . O
        . . . . . . . .
        . . . . . . R .
        R R R R R . . .
    """
    position = drawn(picture, die=2, win=win)
    _, position = play(position, choose(level, position))
    assert GAME.outcome(position) == Outcome((RED,), "regrouped")


THREAT = """
    . . . . . . . O
    O O O O O . . .
    . . . . . . . .
    . . R . . . . .
    . . . . . . . .
    R . . . . R . R
    . . . . . . . .
    R . . R . . . .
"""


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_splits_the_leading_rivals_group_early_in_a_match(level):
    position = drawn(THREAT, die=2)
    assert choose(level, position) == walk("c5 c6 c7")


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_stops_blocking_late_in_a_match(level):
    position = drawn(THREAT, die=2)
    assert choose(level, replace(position, turn=201)).path[-1] != "c7"


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_teleports_a_pawn_far_from_its_owners_other_pawns(level):
    picture = """
        R . R . R . R R
        O O O . . . . R
        O O . . . . . .
    """
    position = drawn(picture, phase="teleport", die=1, displaced=ORANGE)
    assert choose(level, position).square in {"f8", "g7", "g8", "h6", "h7", "h8"}


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_scatters_the_pawns_that_it_places(level):
    assert choose(level, drawn("O . . R . . . .", phase="pawns")).square == "h8"


@pytest.mark.parametrize("level", STRONG_LEVELS)
def test_a_bot_prefers_a_sure_win_to_one_through_an_interference(level):
    picture = """
        O . O . O . O O
        . . . . . . . .
        . . . . . O R .
        R R R R R . . .
    """
    position = drawn(picture, die=2)
    assert choose(level, position) == walk("g2 g1 f1")


@pytest.mark.parametrize("level", GAME.bots)
def test_under_line_a_bots_obstacles_leave_more_runs_clear(level):
    def runs_left(win):
        position = drawn(". . . . . . . .", phase="obstacles", win=win)
        squares = [choose(level, position, seed).square for seed in range(20)]
        return sum(len(clear_runs(area_of([square]))) for square in squares) / len(squares)

    assert runs_left("line") > runs_left("group")


def test_hard_sees_a_reply_that_normal_overlooks():
    picture = """
        O O O O . . . .
        O . . . . . . .
        . . . . . . . .
        O . . . . . . .
        . . . . . . . .
        . . . . . . . .
        R . . . . R R R
        . . R . . . . R
    """
    position = drawn(picture, die=3)
    assert choose("normal", position).path[-1] != "a5"
    assert choose("hard", position).path[-1] == "a5"


@pytest.mark.parametrize("win", ["group", "line"])
@pytest.mark.parametrize("levels", [["easy", "hard"], ["easy", "normal", "easy", "easy"], ["easy"] * 6])
def test_bots_play_a_match_to_a_win(levels, win):
    match = MemoryMatch(GAME, bots=levels, options={"win": win}, seed="bots")
    while match.step():
        assert not GAME.miscounts(match.table.state)
    assert match.table.outcome.reason == "regrouped"
