"""Play all three games on real processes while each is killed or frozen in turn, then check the logs."""

import argparse
import shutil
import sys
import tempfile
from functools import partial

from tests.chaos.clients import SETUPS
from tests.chaos.round import Plan, play_round


def counted(counts):
    return f"{counts.total():,} ({', '.join(f'{name} {n:,}' for name, n in counts.most_common())})"


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=52, help="faults to cause (default: %(default)s)")
    parser.add_argument("--moves", type=int, default=10_000, help="fewest moves (default: %(default)s)")
    parser.add_argument("--seed", default="chaos", help="for the dice and the players' choices")
    given = parser.parse_args()
    if given.faults < 0 or given.moves < 1:
        parser.error("give at least one move, and no fewer than zero faults")

    folder = tempfile.mkdtemp(prefix="tabletop-chaos-")
    print(f"The processes log to {folder}, which is kept if the round fails.")
    plan = Plan(given.faults, given.moves, games=2 * tuple(SETUPS), seed=given.seed)
    report = play_round(plan, folder, log=partial(print, flush=True))
    print(
        f"Faults              {len(report.faults)}\n"
        f"Acknowledged moves  {counted(report.moves)}\n"
        f"Commands logged     {counted(report.commands)}\n"
        f"Matches, streamed   {report.matches:,}, with {report.events:,} events\n"
        f"Clients' errors     {counted(report.errors)}\n"
        f"Longest bot's turn  {report.longest_wait:.1f} s"
    )
    for violation in report.violations:
        print(f"FAILED, {violation.kind}: {violation.detail}")
    if report.violations:
        return 1
    print("No move lost or doubled, no match stuck, every stream equal to its log, and the audit is clean.")
    shutil.rmtree(folder)
    return 0


if __name__ == "__main__":
    sys.exit(main())
