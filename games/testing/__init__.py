"""The conformance kit: checks that every game must pass. It needs no test runner, settings or database."""

from games.testing.check import Check
from games.testing.checks import CHECKS, check_game
from games.testing.failures import CheckFailed
from games.testing.frozen import check_frozen
from games.testing.matches import events_seen_by

__all__ = ["CHECKS", "Check", "CheckFailed", "check_frozen", "check_game", "events_seen_by"]
