"""A round of chaos: groups act while each process in turn is killed or frozen. Then the checks run."""

import itertools
import json
import threading
import time
from collections import Counter, defaultdict
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial

from tests.chaos import dying
from tests.chaos.checks import Violation, public_keys
from tests.chaos.faults import faults
from tests.chaos.features import NoticeTable, QueueTable, TakebackTable
from tests.chaos.groups import Surroundings
from tests.chaos.sign_ins import SignIns
from tests.chaos.tables import SETUPS, ScriptedTable, Table
from tests.notices.push import PushService
from tests.notices.smtp import SmtpServer
from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis

# Each makes a group from its name, the plan and the surroundings.
LIVE = tuple(partial(Table, game=game) for game in SETUPS)
SCRIPTED = tuple(partial(ScriptedTable, game=game) for game in SETUPS)
FEATURES = (TakebackTable, QueueTable, NoticeTable, SignIns)


@dataclass(frozen=True)
class Plan:
    faults: int
    moves: int
    groups: tuple
    moves_a_match: int = 200
    longest_freeze: float = 4.0
    # The pause before each move that is not scripted.
    think_seconds: float = 0.0
    stuck_seconds: float = TIMEOUT_SECONDS
    seed: str = "chaos"


@dataclass
class Report:
    faults: list[str] = field(default_factory=list)
    moves: Counter = field(default_factory=Counter)
    counts: Counter = field(default_factory=Counter)
    errors: Counter = field(default_factory=Counter)
    # The number of moves in each batch whose web process died after its commit.
    struck_batches: list[int] = field(default_factory=list)
    seconds: float = 0.0
    longest_wait: float = 0.0
    violations: list[Violation] = field(default_factory=list)


def play_round(plan, folder, script=dying.__file__, log=lambda line: None):
    report = Report()
    with ExitStack() as stack:
        postgres, redis, smtp, push = (
            stack.enter_context(service()) for service in (Postgres, Redis, SmtpServer, PushService)
        )
        variables = smtp.variables() | {"TABLETOP_PUSH_HOSTS": push.host, "TABLETOP_NOTICE_SECONDS": "0"}
        site = Deployment(folder, postgres, redis, TABLETOP_LOG_LEVEL="warning", **variables)
        stack.enter_context(site).use_script(script)
        servers = [site.serve(wait=False) for _ in range(2)]
        workers = [site.worker("--people", 1, "--bots", 1, wait=False) for _ in range(2)]
        for process in (*servers, *workers):
            process.wait_until_ready()
        surroundings = Surroundings([server.port for server in servers], smtp, push)
        groups = [make(f"group{number}", plan, surroundings) for number, make in enumerate(plan.groups)]
        for client in (client for group in groups for client in group.clients):
            stack.callback(client.close)
        began = time.monotonic()
        for fault in play(plan, groups, faults(plan, site.folder, servers, workers, postgres, redis)):
            report.faults.append(fault)
            failed = "".join(f", {each.kind} FAILED" for group in groups for each in group.violations[:1])
            seconds = time.monotonic() - began
            log(f"{len(report.faults):3} {fault:22}{seconds:5.0f} s {moves_of(groups):8,} moves{failed}")
        report.seconds = time.monotonic() - began
        log("Checking the logs, the signed heads and the store.")
        inspect(site, groups, report)
        log(f"The checks took {time.monotonic() - began - report.seconds:.0f} s.")
    return report


def moves_of(groups):
    return sum(group.moves for group in groups)


def play(plan, groups, faults):
    """Spreads the faults evenly over the moves, and yields each. It goes on until both are reached."""
    over = threading.Event()
    if not plan.moves:
        over.set()
    with ThreadPoolExecutor(len(groups)) as threads:
        acting = {group: threads.submit(group.act_until, over.is_set) for group in groups}

        def has_failed():
            """A group stops early only if something is wrong. Without the scripted ones, moves are slow."""
            return any(acting[group].done() for group in groups if isinstance(group, ScriptedTable))

        def wait_for_moves(goal):
            wait_for(lambda: moves_of(groups) >= goal or has_failed(), "moves", 10 * TIMEOUT_SECONDS)

        try:
            share = plan.moves / (plan.faults + 1)
            wait_for_moves(share)
            for number, fault in enumerate(itertools.islice(faults, plan.faults), start=2):
                yield fault
                wait_for_moves(max(number * share, moves_of(groups) + len(groups)))
                if has_failed():
                    return
            wait_for_moves(plan.moves)
        finally:
            over.set()


def inspect(site, groups, report):
    keys = public_keys(groups[0].client.request_ok(None, "/keys"))
    struck = read_struck(site.folder / dying.STRUCK, report)
    with ThreadPoolExecutor(3) as threads:
        list(threads.map(lambda group: group.inspect(keys, struck), groups))
    for group in groups:
        if isinstance(group, QueueTable) and not any(each.kind == "client" for each in group.violations):
            group.wait_for_ratings()
        add_up(group, report)
    audit = site.run("audit", "--jobs", 2, check=False)
    if audit.returncode:
        report.violations.append(Violation("audit", None, audit.stdout + audit.stderr))


def read_struck(path, report):
    """The first versions of the struck moves, by match."""
    struck = defaultdict(list)
    for batch in map(json.loads, path.read_text().splitlines() if path.exists() else ()):
        report.struck_batches.append(len(batch))
        for match, version in batch:
            struck[match].append(version)
    return struck


def add_up(group, report):
    report.violations += group.violations
    report.counts += group.counts
    for client in group.clients:
        report.errors += client.errors
        report.violations += [Violation("500", group.name, crash) for crash in client.crashes]
    if isinstance(group, Table):
        report.moves[group.game] += group.moves
        report.longest_wait = max([report.longest_wait, *(record.longest_wait for record in group.records)])
