"""Work on results that no request does: the sweep's part, and the end of a rebuild."""

import logging
from collections.abc import Callable, Collection
from functools import partial
from time import monotonic

from events import availability
from events.transactions import TURN_SECONDS, write_turn
from games.models import Match
from games.projections import standings
from games.selectors.matches import has_installed_rules
from games.services.rebuilding import rebuild

logger = logging.getLogger(__name__)

# For each of the sweep's two jobs here, so that a backlog never holds up clocks and bots.
SECONDS_PER_SWEEP = 0.2
MAX_PER_SWEEP = 50


def sweep() -> None:
    _add_missing_results()
    for game in standings.pending_games():
        _repeat(partial(standings.try_to_apply, game), SECONDS_PER_SWEEP)


def rebuild_standings(matches: Collection[str] = ()) -> None:
    """After these matches were rebuilt, or all of them."""
    for game in standings.pending_games():
        has_more = True
        while has_more:
            with write_turn():
                has_more = _repeat(partial(standings.apply_some, game), TURN_SECONDS)
    for player, game in standings.players_and_games(matches):
        if standings.stored(player, game) != standings.expected(player, game):
            standings.recount(player, game)


def _repeat(step: Callable[[], bool], seconds: float) -> bool:
    """Until the step says that nothing is left, or the time is up. Returns whether more may be left."""
    until = monotonic() + seconds
    while step():
        if monotonic() >= until:
            return True
    return False


def _add_missing_results() -> None:
    """For the matches that a release without results has finished."""
    missing = Match.objects.filter(has_installed_rules(), status="finished", has_results=False)
    until = monotonic() + SECONDS_PER_SWEEP
    for match in missing.values_list("id", flat=True)[:MAX_PER_SWEEP]:
        # Another worker may have been quicker.
        if missing.filter(id=match).exists():
            try:
                rebuild(match)
            except Exception as error:
                if availability.is_outage(error):
                    raise
                # The error may quote a secret.
                logger.error("A match has no results: see `tabletop audit`.", extra={"match": match})
                missing.filter(id=match).update(has_results=None)
        if monotonic() >= until:
            return
