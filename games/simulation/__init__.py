"""Plays bot matches in memory, for `tabletop simulate`."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from time import process_time
from typing import Any

from games.engine.commands import Command
from games.engine.game import AnyGame, Bot, Outcome
from games.engine.memory import MemoryMatch
from games.engine.scheduling import STAND_IN_LEVEL, bot_random, next_due, sight
from games.exports import json_file

AUTOMATA = "automata"
HOST_NAME = "The simulator"


class SimulationError(Exception):
    """A simulation can't start or go on. The message tells the user why."""


@dataclass(frozen=True)
class Entrant:
    name: str
    bot: Bot[Any, Any]


@dataclass(frozen=True)
class Result:
    """One finished match. `names` and `roles` are in seat order."""

    names: Sequence[str]
    roles: Sequence[str]
    outcome: Outcome
    # The CPU seconds that each entrant took for each of its moves.
    thinking: Mapping[str, list[float]]
    events: int
    # The JSON export, if it was asked for.
    export: bytes | None = None


def play(
    game: AnyGame, seated: Sequence[Entrant], options: Mapping[str, Any], seed: str, export: bool = False
) -> Result:
    # A log can name only a level, so an imported bot is recorded as `normal`. The entrant makes the moves.
    levels = [entrant.name if entrant.name in game.bots else STAND_IN_LEVEL for entrant in seated]
    match = MemoryMatch(game, bots=levels, options=options, seed=seed)
    thinking = defaultdict(list)
    while due := next_due(game, match.table):
        if due.by != "bot" or due.seat is None:
            match.step()
            continue
        entrant, seen, random = seated[due.seat], sight(game, match.table, due.seat), bot_random(match.table)
        began = process_time()
        move = entrant.bot(seen, random)
        thinking[entrant.name].append(process_time() - began)
        match.run(Command(move, "bot", seat=due.seat))
    table = match.table
    if table.outcome is None:
        raise SimulationError(f"The match with the seed {seed!r} is stuck at version {table.version}.")
    names = [entrant.name for entrant in seated] + [AUTOMATA] * (len(table.seats) - len(seated))
    file = json_file.write(game, table, match.log, {table.host: HOST_NAME}) if export else None
    return Result(names, game.roles(table.state), table.outcome, thinking, len(match.log), file)
