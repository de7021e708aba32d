"""Runs the kit on the catalog, the guide's example and the first release's example."""

import oysters
import pytest

from games import catalog
from games.engine.secrecy import has_free_text
from games.testing import check_game, events_seen_by
from games.testing.checks.secrecy import has_secrets
from games.testing.recordings import moments
from games.testing.twins import twins
from tests.conformance import example

GAMES = (*catalog.all_versions(), example.load(example.SOURCE), *oysters.GAMES)
# By game: the events whose secret the seat in `other` may also read.
SHARED_SECRETS = {"oysters": {"cards_compared"}}


# The module scope keeps a game's tests together, so that they usually share one process and its recordings.
@pytest.fixture(scope="module", params=GAMES, ids=lambda game: f"{game.id}-{game.rules}")
def game(request):
    return request.param


def test_game_passes_every_check(game):
    check_game(game)


def test_game_with_secrets_has_twins_to_compare(game):
    compared = [pair for pair in twins(game) if pair.is_hidden]
    assert bool(compared) == has_secrets(game)


def test_no_fork_ends_as_soon_as_it_starts(game):
    assert all(match.fork().is_active for match in moments(game, 2))


def test_secret_is_shown_only_to_the_seats_of_its_event(game):
    for match in moments(game, 1):
        for seat in match.viewers:
            for entry, seen in zip(match.log, events_seen_by(match, seat), strict=True):
                if entry.sealed and not has_free_text(game, entry):
                    is_shared = entry.type in SHARED_SECRETS.get(game.id, ())
                    readers = {entry.seat, entry.data["other"] if is_shared else None} - {None}
                    assert bool(seen.sealed) == (seat in readers)
