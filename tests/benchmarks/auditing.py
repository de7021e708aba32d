"""How fast `tabletop rebuild` and `tabletop audit` process a store, and in how much memory.

    python -m tests.benchmarks.auditing [--events 1000000] [--postgres]

The store holds real matches of every game. Each command runs as a separate process, first over a tenth of
the store and then over all of it, so that the two peaks of memory can be compared.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path
from random import Random
from time import perf_counter

from msgspec.structs import replace

from events.chain import hash_of
from events.fields import new_id
from games import catalog
from games.engine.memory import MemoryMatch
from games.testing.play import finish
from tests.frozen.matches import play
from tests.system.services import Postgres

ROOT = Path(__file__).parents[2]
MATCHES_PER_GAME = 6


@dataclass(frozen=True)
class Result:
    command: str
    events: int
    # The process's start-up is included in both.
    seconds: float
    cpu_seconds: float
    peak_megabytes: float

    def __str__(self):
        return (
            f"{self.command:<15}{self.events:>10,} events {self.events / self.seconds:>8,.0f} a second "
            f"{self.events / self.cpu_seconds:>8,.0f} a CPU second {self.peak_megabytes:>5.0f} MB"
        )


def played_logs():
    """Finished matches of three seats, played by bots where the game has them and at random otherwise."""
    for number in range(MATCHES_PER_GAME):
        for game in catalog.current().values():
            match = MemoryMatch(game, people=2 if game.has_automata else 3, seed=f"bench {number}")
            yield finish(play(match, Random(number), 1500 if game.bots else 300, skilled=True)).log


def renamed(log):
    """The same match under a new id, which changes every hash and no die."""
    match, previous = new_id(), None
    for entry in log:
        entry = replace(entry, match=match)
        previous = hash_of(entry, previous)
        yield replace(entry, hash=previous)


def fill(events):
    """Add whole matches to the store that the environment names, until it has `events` events."""
    import django

    django.setup()
    from django.core.management import call_command

    from events import store
    from events.models import StoredEvent

    call_command("migrate", verbosity=0)
    stored, logs = StoredEvent.objects.count(), cycle(played_logs())
    while stored < events:
        log = renamed(next(logs))
        rows = [
            StoredEvent(match=each.match, version=each.version, entry=store.text_of(each)) for each in log
        ]
        stored += len(StoredEvent.objects.bulk_create(rows))
    print(stored)


def timed(command, events, variables):
    began = perf_counter()
    process = subprocess.Popen(
        [sys.executable, "-m", "config", *command.split()], cwd=ROOT, env=variables, stdout=sys.stderr
    )
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    assert process.returncode == 0, f"`tabletop {command}` failed."
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 10**6
    return Result(command, events, perf_counter() - began, usage.ru_utime + usage.ru_stime, peak)


def measure(events=1_000_000, database_url=""):
    """Yields a Result for each command at each size, on an empty PostgreSQL database or else on SQLite."""
    with tempfile.TemporaryDirectory() as folder:
        variables = {
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "DATABASE_URL": database_url,
            "TABLETOP_DATA_DIR": folder,
        }
        for size in (events // 10, events):
            filler = [sys.executable, "-c", f"from tests.benchmarks.auditing import fill; fill({size})"]
            stored = int(subprocess.check_output(filler, cwd=ROOT, env=variables))
            for command in ("rebuild", "audit", "audit --jobs 2"):
                yield timed(command, stored, variables)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--postgres", action="store_true", help="on a PostgreSQL of its own, not SQLite")
    arguments = parser.parse_args()
    with ExitStack() as stack:
        url = stack.enter_context(Postgres(fsync=True)).new_database() if arguments.postgres else ""
        for result in measure(arguments.events, url):
            print(result, flush=True)


if __name__ == "__main__":
    main()
