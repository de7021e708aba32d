from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from games.audit import matches as audit
from games.audit.matches import Finding
from games.management.arguments import whole_number
from games.management.store_command import StoreCommand

MATCHES_A_JOB = 100


class Command(StoreCommand):
    help = (
        "Verify every stored match, and compare its projections with its log. "
        "It writes nothing, is safe while the service runs, and exits with 1 if it finds a fault."
    )
    doing, done = "Auditing", "Audit done"

    def add_arguments(self, parser: CommandParser) -> None:
        super().add_arguments(parser)
        parser.add_argument(
            "--jobs",
            metavar="N",
            type=whole_number(1, 256),
            default=1,
            help="processes to share the matches among (default: %(default)s)",
        )

    def visit(self, matches: Iterable[str], options: dict[str, Any]) -> Iterable[tuple[str, Finding]]:
        if options["jobs"] == 1:
            return ((match, audit.audit(match)) for match in matches)
        return _side_by_side(iter(matches), options["jobs"])

    def store_faults(self) -> Iterable[str]:
        return audit.store_faults()


def _side_by_side(matches: Iterator[str], jobs: int) -> Iterator[tuple[str, Finding]]:
    with ProcessPoolExecutor(jobs, get_context("fork")) as pool:
        # In batches, since the pool would otherwise queue the whole store in memory.
        while batch := list(islice(matches, MATCHES_A_JOB * jobs)):
            # A connection must not be inherited by forked processes.
            connection.close()
            yield from zip(batch, pool.map(audit.audit, batch), strict=True)
