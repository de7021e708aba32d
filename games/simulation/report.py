"""The report of a simulation, as tables or as JSON."""

import json
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

from games.engine.game import AnyGame
from games.simulation.plan import Plan
from games.simulation.tally import Proportion, Tally, percentile

PERCENTILES = {"median": 50, "p95": 95, "max": 100}


def as_text(game: AnyGame, tally: Tally) -> str:
    console = Console(markup=False, highlight=False, emoji=False)
    with console.capture() as report:
        console.print(f"{game.name}, matches played: {tally.matches:,}")
        for table in _tables(tally):
            if table.rows:
                console.print()
                console.print(table)
    return report.get()


def as_json(plan: Plan, tally: Tally, interrupted: bool) -> str:
    game, entrants, options = plan.resolve()
    report = {
        "game": game.id,
        "rules": game.rules,
        "bots": [entrant.name for entrant in entrants],
        "options": game.options_shape.model_validate(options).model_dump(mode="json"),
        "seed": plan.seed,
        "matches": tally.matches,
        "interrupted": interrupted,
        "wins_by_level": _shares_json(tally.by_name),
        "wins_when_a_bot_won": _shares_json(tally.decided),
        "wins_by_seat": _shares_json(tally.by_seat),
        "wins_by_role": _shares_json(tally.by_role),
        "endings": _shares_json(_endings(tally)),
        "length": _lengths(tally),
        "cpu_ms_per_move": {
            name: {"moves": counts.total(), **_milliseconds(counts)}
            for name, counts in sorted(tally.thinking.items())
        },
    }
    return json.dumps(report, indent=2) + "\n"


def _shares_json(shares: Mapping[str, Proportion]) -> dict[str, Any]:
    return {
        name: {
            "count": share.count,
            "of": share.out_of,
            "share": round(share.count / share.out_of, 6),
            "interval": [round(bound, 6) for bound in share.interval()],
        }
        for name, share in sorted(shares.items())
    }


def _endings(tally: Tally) -> dict[str, Proportion]:
    return {reason: Proportion(count, tally.matches) for reason, count in tally.endings.items()}


def _milliseconds(microseconds: Counter[int]) -> dict[str, float]:
    return {name: percentile(microseconds, percent) / 1000 for name, percent in PERCENTILES.items()}


def _lengths(tally: Tally) -> dict[str, dict[str, float]]:
    return {
        unit: {
            "min": min(counts),
            "median": percentile(counts, 50),
            "mean": round(sum(length * count for length, count in counts.items()) / counts.total(), 1),
            "p95": percentile(counts, 95),
            "max": max(counts),
        }
        for unit, counts in (("moves", tally.moves), ("events", tally.events))
        if counts
    }


def _tables(tally: Tally) -> Iterator[Table]:
    yield _shares("Wins by level", tally.by_name)
    if len(tally.decided) > 1:
        yield _shares("Of matches that a bot won", tally.decided)
    yield _shares("Bots' wins by seat", tally.by_seat)
    yield _shares("Bots' wins by role", tally.by_role)
    yield _shares("Ending", _endings(tally))
    times = _table("CPU ms a move", "moves", "median", "p95", "most")
    for name, counts in sorted(tally.thinking.items()):
        times.add_row(name, f"{counts.total():,}", *(f"{ms:.2f}" for ms in _milliseconds(counts).values()))
    yield times
    lengths = _table("Match length", "least", "median", "mean", "p95", "most")
    for unit, figures in _lengths(tally).items():
        lengths.add_row(unit, *(f"{figure:,}" for figure in figures.values()))
    yield lengths


def _shares(title: str, shares: Mapping[str, Proportion]) -> Table:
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
