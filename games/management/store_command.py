"""The base of `audit` and `rebuild`, which visit every stored match and print each fault at once."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from time import monotonic
from typing import Any, TypeVar

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from events import store
from events.models import StoredEvent
from games.audit.matches import Finding
from games.exports.plain_text import printable
from games.management.arguments import parse_id

T = TypeVar("T")

PROGRESS_INTERVAL_SECONDS = 10


class StoreCommand(BaseCommand, ABC):
    # For the progress bar and the last line, as in "Auditing" and "Audit done".
    doing: str
    done: str
    # Django's checks would load every route first, and nothing here needs them.
    requires_system_checks = []
    _bar: Progress | None = None

    @abstractmethod
    def process(self, matches: Iterable[str], options: dict[str, Any]) -> Iterable[tuple[str, Finding]]: ...

    def store_faults(self) -> Iterable[str]:
        """The faults that going through the matches would not find."""
        return ()

    def finish(self, only: list[str]) -> None:
        """Runs after the last match."""

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("only", metavar="MATCH", nargs="*", type=parse_id, help="ids (default: all)")

    def handle(self, *, only: list[str], **options: Any) -> None:
        faults = 0 if only else self._print_faults(self.store_faults())
        total = len(only) or StoredEvent.objects.filter(version=1).count()
        matches = events = 0
        for match, finding in self._with_progress(self.process(only or store.matches(), options), total):
            matches, events = matches + 1, events + finding.events
            faults += self._print_faults(f"Match {match}: {fault}" for fault in finding.faults)
        self.finish(only)
        summary = f"{self.done}. Matches: {matches:,}. Events: {events:,}. Faults: {faults:,}."
        if faults:
            raise CommandError(summary)
        self.stdout.write(summary)

    def _print_faults(self, faults: Iterable[str]) -> int:
        count = 0
        for fault in faults:
            if self._bar and self.stdout.isatty():
                self._bar.console.out(printable(fault), highlight=False)
            else:
                self.stdout.write(printable(fault))
            count += 1
        return count

    def _with_progress(self, matches: Iterable[T], total: int) -> Iterator[T]:
        """A bar on a terminal, and elsewhere a line at intervals."""
        if self.stderr.isatty():
            columns = (*Progress.get_default_columns(), MofNCompleteColumn())
            with Progress(*columns, console=Console(stderr=True), transient=True) as self._bar:
                yield from self._bar.track(matches, total, description=self.doing)
            return
        printed_at = monotonic()
        for number, match in enumerate(matches, 1):
            if monotonic() - printed_at >= PROGRESS_INTERVAL_SECONDS:
                self.stderr.write(f"{self.doing} match {number:,} of {total:,}.")
                printed_at = monotonic()
            yield match
