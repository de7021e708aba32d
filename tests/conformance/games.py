"""The games that the suite runs on: the whole catalog, and the manual's example."""

import pytest

from games import catalog
from tests.conformance import example

GAMES = (*catalog.all_versions(), example.load(example.SOURCE))


def for_games(wanted=lambda game: True):
    """Run a test once for each game that it applies to."""
    games = [game for game in GAMES if wanted(game)]
    return pytest.mark.parametrize("game", games, ids=lambda game: f"{game.id}-{game.rules}")


every_game = for_games()
