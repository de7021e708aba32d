from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from multiprocessing import get_context
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from games.audit.matches import Finding, audit_match
from games.audit.store import store_faults
from games.management.arguments import whole_number
from games.management.store_command import StoreCommand

MATCHES_PER_JOB = 100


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

    def process(self, matches: Iterable[str], options: dict[str, Any]) -> Iterable[tuple[str, Finding]]:
        if options["jobs"] == 1:
            return ((match, audit_match(match)) for match in matches)
        return _audit_in_parallel(iter(matches), options["jobs"])

    def store_faults(self) -> Iterable[str]:
        return store_faults()


def _audit_in_parallel(matches: Iterator[str], jobs: int) -> Iterator[tuple[str, Finding]]:
    with ProcessPoolExecutor(jobs, get_context("fork")) as pool:
        # In batches, since the pool would otherwise queue the whole store in memory.
        while batch := list(islice(matches, MATCHES_PER_JOB * jobs)):
            # A connection must not be inherited by forked processes.
            connection.close()
            yield from zip(batch, pool.map(audit_match, batch), strict=True)
