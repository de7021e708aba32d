from pathlib import Path

import pytest
from oysters import GAMES

from games.testing import CHECKS, check_frozen


@pytest.mark.parametrize("check", CHECKS, ids=str)
@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"rules-{game.rules}")
def test_conformance(game, check):
    check(game)


@pytest.mark.parametrize("game", GAMES, ids=lambda game: f"rules-{game.rules}")
def test_stored_matches_still_work(game):
    written = check_frozen(game, Path(__file__).parent / "frozen")
    assert not written, "New samples were written. Commit them."
