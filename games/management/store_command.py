"""What `audit` and `rebuild` share: a walk over the store's matches that reports faults as it goes."""

from abc import ABC, abstractmethod
from argparse import ArgumentTypeError
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, TypeVar
from uuid import UUID

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from events import store
from events.models import StoredEvent
from games.audit.matches import Finding
from games.exports.plain_text import printable

T = TypeVar("T")

SECONDS_BETWEEN_LINES = 10


def typed_id(typed: str) -> str:
    try:
        return str(UUID(typed.strip().strip("\"'")))
    except ValueError:
        raise ArgumentTypeError(f"{typed!r} is not an id, which is a UUID") from None


class StoreCommand(BaseCommand, ABC):
    # For the progress bar and the last line, as in "Auditing" and "Audited".
    doing: str
    done: str
    # Django's checks would load every route first, and nothing here needs them.
    requires_system_checks = []
    _bar: Progress | None = None

    @abstractmethod
    def visit(self, matches: Iterable[str], options: dict[str, Any]) -> Iterable[tuple[str, Finding]]: ...

    def store_faults(self) -> Iterable[str]:
        """Those that no walk over the matches would come upon."""
        return ()

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("only", metavar="MATCH", nargs="*", type=typed_id, help="ids (default: all)")

    def handle(self, *, only: list[str], **options: Any) -> None:
        faults = 0 if only else self._tell(self.store_faults())
        total = len(only) or StoredEvent.objects.filter(version=1).count()
        matches = events = 0
        for match, finding in self._with_progress(self.visit(only or store.matches(), options), total):
            matches, events = matches + 1, events + finding.events
            faults += self._tell(f"Match {match}: {fault}" for fault in finding.faults)
        summary = f"{self.done}. Matches: {matches:,}. Events: {events:,}. Faults: {faults:,}."
        if faults:
            raise CommandError(summary)
        self.stdout.write(summary)

    def _tell(self, faults: Iterable[str]) -> int:
        told = 0
        for fault in faults:
            if self._bar and self.stdout.isatty():
                self._bar.console.out(printable(fault), highlight=False)
            else:
                self.stdout.write(printable(fault))
            told += 1
        return told

    def _with_progress(self, matches: Iterable[T], total: int) -> Iterator[T]:
        """A bar on a terminal, and elsewhere a line now and then."""
        if self.stderr.isatty():
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            with Progress(*columns, console=Console(stderr=True), transient=True) as self._bar:
                yield from self._bar.track(matches, total, description=self.doing)
            return
        told_at = monotonic()
        for number, match in enumerate(matches, 1):
            if monotonic() - told_at >= SECONDS_BETWEEN_LINES:
                self.stderr.write(f"{self.doing} match {number:,} of {total:,}.")
                told_at = monotonic()
            yield match
