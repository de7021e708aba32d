"""A round of chaos: tables play while each process in turn is killed or frozen. Then the checks run."""

import itertools
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from random import Random

from tests.chaos.checks import Violation, violations_of
from tests.chaos.clients import SETUPS, Table
from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis


@dataclass(frozen=True)
class Plan:
    faults: int
    moves: int
    games: tuple[str, ...] = tuple(SETUPS)
    moves_a_match: int = 150
    longest_freeze: float = 4.0
    stuck_seconds: float = TIMEOUT_SECONDS
    seed: str = "chaos"


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    moves: Counter = field(default_factory=Counter)
    commands: Counter = field(default_factory=Counter)
    errors: Counter = field(default_factory=Counter)
    matches: int = 0
    events: int = 0
    longest_wait: float = 0.0
    violations: list[Violation] = field(default_factory=list)


def play_round(plan, folder, script=None, log=lambda line: None):
    report = Report()
    with Postgres() as postgres, Redis() as redis, Deployment(folder, postgres, redis) as site:
        if script:
            site.use_script(script)
        servers = [site.serve(wait=False) for _ in range(2)]
        workers = [site.worker("--people", 1, "--bots", 1, wait=False) for _ in range(2)]
        for process in (*servers, *workers):
            process.wait_until_ready()
        targets = {"web 1": servers[0], "worker 1": workers[0], "Redis": redis}
        targets |= {"web 2": servers[1], "worker 2": workers[1], "PostgreSQL": postgres}
        tables = [Table(f"table{number}", game, servers, plan) for number, game in enumerate(plan.games)]
        for fault in play(plan, tables, faults(targets, plan)):
            report.faults.append(fault)
            log(f"{len(report.faults):3} {fault:20} {sum(table.moves for table in tables):7,} moves")
        for table in tables:
            inspect(table, report)
        audit = site.run("audit", check=False)
        if audit.returncode:
            report.violations.append(Violation("audit", None, audit.stdout + audit.stderr))
    return report


def faults(targets, plan):
    """Each iteration breaks one process, recovers it, and yields a description."""
    random = Random(plan.seed)
    while True:
        for name, process in targets.items():
            process.restart()
            yield f"killed {name}"
        for name, process in targets.items():
            process.freeze()
            time.sleep(random.uniform(0.5, 1) * plan.longest_freeze)
            process.thaw()
            yield f"froze {name}"
        targets["Redis"].flush()
        yield "flushed Redis"


def play(plan, tables, faults):
    """Spreads the faults evenly over the moves, and yields each."""
    over = threading.Event()
    if not plan.moves:
        over.set()
    with ThreadPoolExecutor(len(tables)) as threads:
        playing = [threads.submit(table.play_until, over.is_set) for table in tables]

        def moves():
            return sum(table.moves for table in tables)

        def wait_for_moves(goal):
            # A table only stops early if something is wrong, and then the checks will say what.
            wait_for(lambda: moves() >= goal or any(p.done() for p in playing), "moves", 10 * TIMEOUT_SECONDS)

        try:
            share = plan.moves // (plan.faults + 1)
            wait_for_moves(share)
            for number, fault in enumerate(itertools.islice(faults, plan.faults), start=2):
                yield fault
                wait_for_moves(max(number * share, moves() + len(tables)))
            wait_for_moves(plan.moves)
        finally:
            over.set()
        for table in playing:
            table.result()


def inspect(table, report):
    listed = {match["id"] for match in table.client.pages(table.tokens[0], "/matches?mine=true")}
    for extra in listed - {record.id for record in table.records}:
        report.violations.append(Violation("doubled", table.name, f"Match {extra} was never acknowledged."))
    for record in table.records:
        log = list(table.client.pages(record.token, f"/matches/{record.id}/events?limit=1000"))
        report.violations += violations_of(record, log)
        report.commands.update(event["command"]["by"] for event in log if event["command"])
        report.events += len(log)
        report.longest_wait = max(report.longest_wait, record.longest_wait)
    report.matches += len(table.records)
    report.moves[table.game] += table.moves
    report.errors += table.client.errors
