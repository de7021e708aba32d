"""What the server owes a match next, with no request to prompt it."""

import logging
from collections.abc import Iterator
from datetime import datetime
from random import Random
from typing import Any

from msgspec import Struct

from games.engine.commands import By, Command
from games.engine.game import AnyGame, Sight
from games.engine.lifecycle import AutomatonStep, RingAlarm
from games.engine.table import AnyTable, deadline, waiting_for

logger = logging.getLogger(__name__)

# Plays for a seat that has resigned or has run out of time.
STAND_IN_LEVEL = "normal"


class Due(Struct, frozen=True):
    at: datetime
    by: By
    seat: int | None = None


def alarm(game: AnyGame, table: AnyTable) -> datetime | None:
    return game.alarm(table.state) if table.status == "active" else None


def next_due(game: AnyGame, table: AnyTable) -> Due | None:
    rings = alarm(game, table)
    owed = [] if rings is None else [Due(rings, "system")]
    for number in waiting_for(game, table):
        seat = table.seats[number]
        if not seat.has_person:
            owed.append(Due(table.at, "automaton" if seat.kind == "automaton" else "bot", number))
        elif runs_out := deadline(game, table):
            owed.append(Due(runs_out, "timeout", number))
    return min(owed, key=lambda due: due.at, default=None)


def sight(game: AnyGame, table: AnyTable, seat: int) -> Sight[Any, Any]:
    options = game.options_shape.model_validate(table.options)
    return Sight(seat, options, game.view(table.state, seat, {}), game.legal_moves(table.state, seat))


def bot_random(table: AnyTable) -> Random:
    """A bot's randomness is its own, never the match's dice. In a seeded match it repeats."""
    return Random(f"bot {table.seed} {table.version}" if table.seeded else None)


def commands_for(game: AnyGame, table: AnyTable, due: Due, random: Random) -> Iterator[Command]:
    """The command that is due and then, in case a bot's move is refused, a legal one to take its place."""
    if due.seat is None:
        yield Command(RingAlarm(), "system")
    elif due.by == "automaton":
        yield Command(AutomatonStep(), "automaton", seat=due.seat)
    else:
        seen = sight(game, table, due.seat)
        try:
            move = game.bots[table.seats[due.seat].level or STAND_IN_LEVEL](seen, random)
        except Exception:
            logger.exception("A bot failed in match %s at version %s.", table.id, table.version)
        else:
            yield Command(move, due.by, seat=due.seat)
            logger.error("A bot's move was refused in match %s at version %s.", table.id, table.version)
        answers = [choice.move for choice in seen.choices if not choice.move.any_time]
        yield Command(random.choice(answers), due.by, seat=due.seat)
