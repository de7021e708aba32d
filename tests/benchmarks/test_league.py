import subprocess
import sys

import pytest

from games.engine.rating import Skill
from tests.benchmarks.league import Player, is_in_order


def league(*arguments):
    command = [sys.executable, "-m", "tests.benchmarks.league", *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.commands
def test_a_small_league_orders_the_levels_of_rainboard():
    ran = league("--game", "rainboard", "--matches", "8", "--players", "1")
    assert (ran.returncode, ran.stderr) == (0, "")
    assert "Rainboard, 8 matches" in ran.stdout


@pytest.mark.commands
def test_a_league_of_lords_of_color_rates_its_players():
    """The levels are too close for a few matches to order them."""
    ran = league("--game", "lords-of-color", "--matches", "3", "--players", "1")
    assert "Lords of Color, 3 matches" in ran.stdout
    assert "uncertainty 250" not in ran.stdout


@pytest.mark.commands
def test_a_league_that_is_too_short_to_order_the_levels_fails():
    ran = league("--game", "rainboard", "--matches", "1")
    assert (ran.returncode, ran.stderr) == (1, "The ratings do not order the levels in Rainboard.\n")


@pytest.mark.parametrize(("rating", "expected"), [(1499, True), (1501, False)])
def test_one_player_above_a_higher_level_breaks_the_order(rating, expected):
    ratings = {("easy", 0): 1000, ("easy", 1): rating, ("normal", 0): 1500, ("hard", 0): 2000}
    assert is_in_order({Player(*player): Skill(each, 50) for player, each in ratings.items()}) is expected
