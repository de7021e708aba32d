"""`tabletop simulate`: many bot matches in memory."""

import json
from collections.abc import Iterator, Mapping
from pkgutil import resolve_name
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser
from pydantic import ValidationError
from rich import box
from rich.console import Console
from rich.progress import track
from rich.table import Column, Table

from games import catalog
from games.engine.game import AnyGame
from games.engine.shapes import Refusal
from games.simulation import Entrant, Share, Tally, percentile, simulate

MAX_MATCHES = 1_000_000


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

    def handle(self, *args: Any, **given: Any) -> None:
        game = _game(given["game"])
        entrants = _entrants(game, given["bots"])
        options, matches = _options(game, given["option"]), given["matches"]
        if not 1 <= matches <= MAX_MATCHES:
            raise CommandError(f"--matches must be from 1 to {MAX_MATCHES:,}.")

        tally, progress = Tally(), Console(stderr=True)
        results = simulate(game, entrants, options, given["seed"], matches)
        try:
            for result in track(
                results,
                "Playing",
                matches,
                console=progress,
                transient=True,
                disable=not progress.is_terminal,
            ):
                tally.add(result)
        except Refusal as refusal:
            raise CommandError(f"A bot's move in match {tally.matches + 1} was refused: {refusal}") from None
        except KeyboardInterrupt:
            self._report(game, tally)
            raise
        self._report(game, tally)

    def _report(self, game: AnyGame, tally: Tally) -> None:
        console = Console(markup=False, highlight=False, emoji=False)
        with console.capture() as report:
            console.print(f"{game.name}, matches played: {tally.matches:,}")
            for table in _tables(tally):
                if table.rows:
                    console.print()
                    console.print(table)
        self.stdout.write(report.get(), ending="")


def _game(name: str) -> AnyGame:
    playable = {id: game for id, game in catalog.current().items() if game.bots}
    if game := playable.get(name.strip().lower()):
        return game
    raise CommandError(f"{name!r} is no game with bots. Choose from: {', '.join(playable)}.")


def _entrants(game: AnyGame, names: list[str]) -> list[Entrant]:
    if not game.min_seats <= len(names) <= game.max_seats:
        raise CommandError(
            f"{game.name} takes {game.min_seats} to {game.max_seats} bots, and you named {len(names)}."
        )
    return [_imported(name) if ":" in name else _level(game, name) for name in names]


def _level(game: AnyGame, name: str) -> Entrant:
    level = name.strip().lower()
    if level not in game.bots:
        raise CommandError(f"{game.name} has no bot {name!r}. Choose from: {', '.join(game.bots)}.")
    return Entrant(level, game.bots[level])


def _imported(name: str) -> Entrant:
    try:
        bot = resolve_name(name)
    except (ImportError, AttributeError, ValueError) as error:
        raise CommandError(f"The bot {name!r} can't be loaded: {error}") from None
    if not callable(bot):
        raise CommandError(f"{name!r} is not a function.")
    return Entrant(name, bot)


def _options(game: AnyGame, pairs: list[str]) -> dict[str, Any]:
    options, known = {}, game.options_shape.model_fields
    for pair in pairs:
        name, equals, value = (part.strip() for part in pair.partition("="))
        if not equals:
            raise CommandError(f"Write an option as NAME=VALUE, not as {pair!r}.")
        if name not in known:
            raise CommandError(f"{game.name} has no option {name!r}. It has: {', '.join(known) or 'none'}.")
        try:
            options[name] = json.loads(value)
        except ValueError:
            options[name] = value
    try:
        game.options_shape.model_validate(options)
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, fault['loc']))}: {fault['msg']}." for fault in error.errors())
        raise CommandError(f"Bad option. {' '.join(faults)}") from None
    return options


def _tables(tally: Tally) -> Iterator[Table]:
    yield _shares("Wins by level", tally.by_name)
    if len(tally.decided) > 1:
        yield _shares("Of matches that a bot won", tally.decided)
    yield _shares("Bots' wins by seat", tally.by_seat)
    yield _shares("Bots' wins by role", tally.by_role)
    yield _shares("Ending", {why: Share(count, tally.matches) for why, count in tally.endings.items()})
    times = _table("CPU ms a move", "moves", "median", "p95", "most")
    for name, counts in sorted(tally.thinking.items()):
        milliseconds = (f"{percentile(counts, percent) / 1000:.2f}" for percent in (50, 95, 100))
        times.add_row(name, f"{counts.total():,}", *milliseconds)
    yield times


def _shares(title: str, shares: Mapping[str, Share]) -> Table:
    table = _table(title, "count", "of", "share", "95% interval")
    for name, share in sorted(shares.items()):
        low, high = share.interval()
        rate = share.count / share.out_of
        table.add_row(
            name, f"{share.count:,}", f"{share.out_of:,}", f"{rate:.1%}", f"{low:.1%} to {high:.1%}"
        )
    return table


def _table(title: str, *numbers: str) -> Table:
    columns = (Column(name, justify="right", no_wrap=True) for name in numbers)
    return Table(Column(title, min_width=25, overflow="fold"), *columns, box=box.SIMPLE_HEAD, show_edge=False)
