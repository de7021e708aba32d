"""Play all three games on real processes while each is killed or frozen in turn, then check the logs."""

import argparse
import shutil
import sys
import tempfile
from functools import partial

from django.conf import settings

from tests.chaos.round import FEATURES, LIVE, SCRIPTED, Plan, play_round


def listed(counts):
    return ", ".join(f"{name} {n:,}" for name, n in counts.most_common())


def show(report):
    batches = report.struck_batches
    print(
        f"{'Faults':32}{len(report.faults)} in {report.seconds:.0f} s\n"
        f"{'Acknowledged moves':32}{report.moves.total():,} ({listed(report.moves)})\n"
        f"{'Batches struck after a commit':32}{len(batches)}, with {sum(batches)} moves: {batches}"
    )
    for name, count in sorted(report.counts.items()):
        print(f"{name.capitalize():32}{count:,}")
    print(f"{'Errors that clients met':32}{listed(report.errors)}")
    print(f"{'Longest wait for a bot':32}{report.longest_wait:.1f} s")
    for violation in report.violations:
        print(f"FAILED, {violation.kind}: {violation.detail}")


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=56, help="faults to cause (default: %(default)s)")
    parser.add_argument("--moves", type=int, default=30_000, help="fewest moves (default: %(default)s)")
    parser.add_argument(
        "--tables", type=int, default=16, help="scripted tables for each game (default: %(default)s)"
    )
    parser.add_argument("--seed", default="chaos", help="for the dice and the players' choices")
    given = parser.parse_args()
    if given.faults < 0 or given.moves < 1 or given.tables < 1:
        parser.error("give at least one move and one table, and no fewer than zero faults")

    # The stand-in for a push service reads Django's clock.
    settings.configure()
    folder = tempfile.mkdtemp(prefix="tabletop-chaos-")
    print(f"The processes log to {folder}, which is kept if the round fails.")
    groups = LIVE + FEATURES + given.tables * SCRIPTED
    plan = Plan(given.faults, given.moves, groups, think_seconds=0.2, seed=given.seed)
    report = play_round(plan, folder, log=partial(print, flush=True))
    show(report)
    if report.violations:
        return 1
    print("Every check has passed: no move lost or doubled, no match stuck and no 500.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
