"""`tabletop simulate`: many bot matches in memory."""

from contextlib import closing
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from rich.console import Console
from rich.progress import track

from games.management.arguments import whole_number
from games.simulation import SimulationError, report
from games.simulation.jobs import play_all
from games.simulation.logs import LogFolder
from games.simulation.plan import Plan
from games.simulation.tally import Tally

MAX_MATCHES = 1_000_000
MAX_RULES = 1_000_000
# The most that ProcessPoolExecutor allows on every system.
MAX_JOBS = 61


class Command(BaseCommand):
    help = "Play many bot matches in memory, with the seats rotated, and show who wins."
    # It needs no database.
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("game", help="a game's id, such as rainboard")
        parser.add_argument(
            "bots",
            nargs="+",
            metavar="bot",
            help="one for each seat: a level, or any bot as package.module:function",
        )
        parser.add_argument("--matches", type=int, default=100, help="how many to play (default: 100)")
        parser.add_argument("--seed", default="0", help="the same seed plays the same matches (default: 0)")
        parser.add_argument(
            "--option",
            action="append",
            default=[],
            metavar="NAME=VALUE",
            help="one of the game's options; may be given several times",
        )
        parser.add_argument(
            "--rules",
            type=whole_number(1, MAX_RULES),
            metavar="N",
            help="the version of the rules (default: the newest)",
        )
        parser.add_argument(
            "--jobs",
            type=whole_number(1, MAX_JOBS),
            default=1,
            metavar="N",
            help="how many processes play; the results do not depend on it (default: 1)",
        )
        parser.add_argument("--json", action="store_true", help="print the report as JSON")
        parser.add_argument(
            "--logs", type=Path, metavar="DIR", help="save each match's export in this folder"
        )

    def handle(self, *args: Any, **given: Any) -> None:
        try:
            self._simulate(given)
        except SimulationError as error:
            raise CommandError(str(error)) from None

    def _simulate(self, given: dict[str, Any]) -> None:
        matches, folder = given["matches"], given["logs"]
        plan = Plan(
            given["game"], given["bots"], given["rules"], given["option"], given["seed"], bool(folder)
        )
        game, _, _ = plan.resolve()
        if not 1 <= matches <= MAX_MATCHES:
            raise CommandError(f"--matches must be from 1 to {MAX_MATCHES:,}.")
        logs = LogFolder(Path(folder), game.id, matches) if folder else None
        tally, console = Tally(), Console(stderr=True)

        def print_report(interrupted: bool) -> None:
            text = report.as_json(plan, tally, interrupted) if given["json"] else report.as_text(game, tally)
            self.stdout.write(text, ending="")

        with closing(play_all(plan, matches, given["jobs"])) as results:
            try:
                for result in track(
                    results,
                    "Playing",
                    matches,
                    console=console,
                    transient=True,
                    disable=not console.is_terminal,
                ):
                    if logs and result.export:
                        logs.save(tally.matches + 1, result.export)
                    tally.add(result)
            except KeyboardInterrupt:
                print_report(interrupted=True)
                raise
        print_report(interrupted=False)
