"""Runs the kit on the catalog, the guide's example and the first release's example."""

import oysters
import pytest

from games import catalog
from games.engine.secrecy import has_free_text
from games.testing import CHECKS, events_seen_by
from games.testing.checks.secrecy import has_secrets
from games.testing.recordings import moments
from games.testing.twins import twins
from tests.conformance import example

RELEASED = (*catalog.all_versions(), example.load(example.SOURCE))
GAMES = (*RELEASED, *oysters.GAMES)


def name(value):
    return str(value) if value in CHECKS else f"{value.id}-{value.rules}"


@pytest.mark.parametrize(
    ("game", "check"),
    [(game, check) for game in GAMES for check in CHECKS if check.applies_to(game)],
    ids=name,
)
def test_game_passes(game, check):
    check(game)


@pytest.mark.parametrize("game", [game for game in GAMES if has_secrets(game)], ids=name)
def test_secrecy_checks_have_twins_to_compare(game):
    assert any(pair.is_hidden and set(pair.one.viewers) - pair.informed for pair in twins(game))


@pytest.mark.parametrize("game", GAMES, ids=name)
def test_no_fork_ends_as_soon_as_it_starts(game):
    assert all(match.fork().is_active for match in moments(game, 2))


@pytest.mark.parametrize("game", RELEASED, ids=name)
def test_released_games_show_a_secret_only_to_its_own_seat(game):
    for match in moments(game, 1):
        for seat in match.viewers:
            for entry, seen in zip(match.log, events_seen_by(match, seat), strict=True):
                if entry.sealed and not has_free_text(game, entry):
                    assert bool(seen.sealed) == (seat is not None and seat == entry.seat)
