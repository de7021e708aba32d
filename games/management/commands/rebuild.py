from collections.abc import Iterable
from typing import Any

from django.core.management.base import CommandParser
from django.db import InterfaceError, OperationalError

from games.audit.matches import Finding
from games.engine.shapes import Refusal
from games.management.store_command import StoreCommand
from games.services.rebuilding import rebuild
from games.services.results import rebuild_standings


class Command(StoreCommand):
    help = (
        "Rebuild every projection from the log, a match at a time. It is safe while the service runs. "
        "A match that can't be rebuilt is named and left as it is, and the command then exits with 1."
    )
    doing, done = "Rebuilding", "Rebuild done"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--force", action="store_true", help="also where the log seems to have lost its end"
        )

    def process(self, matches: Iterable[str], options: dict[str, Any]) -> Iterable[tuple[str, Finding]]:
        return ((match, _rebuild(match, options["force"])) for match in matches)

    def finish(self, only: list[str]) -> None:
        rebuild_standings(only)


def _rebuild(match: str, force: bool) -> Finding:
    try:
        return Finding(rebuild(match, force).table.version, [])
    except (OperationalError, InterfaceError):
        # The database has failed, so every other match would fail too.
        raise
    except Refusal as refusal:
        return Finding(0, [f"Not rebuilt. {refusal.detail}"])
    except Exception:
        # The error may quote a secret. The audit names the event instead.
        return Finding(0, [f"Not rebuilt. Its log can't be replayed: see `tabletop audit {match}`."])
