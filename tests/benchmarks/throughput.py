"""Moves per second, compared with boardgame.io."""

import shutil
import statistics

from tests.benchmarks.load import interleave, latencies_of, ms, rate, ratios
from tests.benchmarks.moves import MoveLoad
from tests.benchmarks.peer import Peer

PEER = "boardgame.io"


def run(new_site, rounds=8):
    site = new_site()
    peer = site.enter_context(Peer(site.folder, site.env["DATABASE_URL"].partition("?")[0]))
    loads = {PEER: peer}
    # Rates are counted and every request is logged, as they are by default.
    site = new_site(TABLETOP_THROTTLE="on")
    site.worker()
    for processes in (1, 2):
        server = site.serve("--workers", processes)
        for response in ("minimal", "full"):
            loads[f"{processes} web, {response}"] = MoveLoad(server, 2, minimal=response == "minimal")
    if shutil.which("taskset"):
        site.program = ["taskset", "-c", "0", *site.program]
        loads["1 pinned, full"] = MoveLoad(site.serve(), 2)
    for _ in range(3):
        peer()  # Node.js takes some thousands of moves to reach its speed.
    report(interleave(loads, rounds))


def report(results):
    print(f"{'':16}{'moves/s':>8}{'p50 ms':>8}{'p99 ms':>8}  times the peer (least to most)")
    for name, rounds in results.items():
        latencies, times = latencies_of(rounds), ratios(rounds, results[PEER])
        print(
            f"{name:16}{rate(rounds):8,.0f}{ms(latencies):8.1f}{ms(latencies, 99):8.1f}"
            f"  {statistics.median(times):.2f} ({min(times):.2f} to {max(times):.2f})"
        )
