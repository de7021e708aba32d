from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from math import ceil
from multiprocessing import get_context
from typing import Any

from django.core.management.base import CommandParser
from django.db import connection

from games.audit.matches import Finding, audit_matches
from games.audit.store import store_faults
from games.management.arguments import whole_number
from games.management.store_command import StoreCommand

# The matches of a batch share their queries.
MATCHES_PER_BATCH = 25
BATCHES_PER_JOB = 8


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
        if options["jobs"] > 1:
            return _audit_in_parallel(matches, options["jobs"])
        batches = _batches(matches, MATCHES_PER_BATCH)
        return (pair for batch in batches for pair in zip(batch, audit_matches(batch), strict=True))

    def store_faults(self) -> Iterable[str]:
        return store_faults()


def _batches(matches: Iterable[str], size: int) -> Iterator[list[str]]:
    rest = iter(matches)
    while batch := list(islice(rest, size)):
        yield batch


def _audit_in_parallel(matches: Iterable[str], jobs: int) -> Iterator[tuple[str, Finding]]:
    with ProcessPoolExecutor(jobs, get_context("fork")) as pool:
        # A part at a time, since the pool would otherwise queue the whole store in memory.
        for part in _batches(matches, MATCHES_PER_BATCH * BATCHES_PER_JOB * jobs):
            # A connection must not be inherited by forked processes.
            connection.close()
            # A small store is still shared among all the processes.
            size = ceil(len(part) / (BATCHES_PER_JOB * jobs))
            findings = chain.from_iterable(pool.map(audit_matches, _batches(part, size)))
            yield from zip(part, findings, strict=True)
