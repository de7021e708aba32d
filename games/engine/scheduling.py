"""Finds a match's next automatic action: a bot move, an automaton's action, an alarm or a timeout."""

import logging
from collections.abc import Iterator
from datetime import datetime
from random import Random
from typing import Any

from msgspec import Struct

from games.engine import versions
from games.engine.commands import By, Command
from games.engine.game import AnyGame, Sight
from games.engine.lifecycle import AutomatonStep, RingAlarm
from games.engine.replay import options_of
from games.engine.table import AnyTable, deadline, waiting_for

logger = logging.getLogger(__name__)

# The level of the bot that plays for a seat that has resigned or has run out of time.
STAND_IN_LEVEL = "normal"


class Due(Struct, frozen=True):
    at: datetime
    by: By
    seat: int | None = None
    # Set for a limit on people's time, which the server's downtime extends: when it began to run.
    since: datetime | None = None


def alarm(game: AnyGame, table: AnyTable) -> datetime | None:
    return game.alarm(table.state) if table.status == "active" else None


def next_due(game: AnyGame, table: AnyTable) -> Due | None:
    if closes_at := versions.get(table.engine).closes_at(table):
        return Due(closes_at, "system", since=table.at)
    alarm_at = alarm(game, table)
    candidates = [] if alarm_at is None else [Due(alarm_at, "system")]
    for number in waiting_for(game, table):
        seat = table.seats[number]
        if not seat.has_person:
            candidates.append(Due(table.at, "automaton" if seat.kind == "automaton" else "bot", number))
        elif timeout_at := deadline(game, table):
            candidates.append(Due(timeout_at, "timeout", number, table.asked_at))
    return min(candidates, key=lambda due: due.at, default=None)


def sight(game: AnyGame, table: AnyTable, seat: int) -> Sight[Any, Any]:
    options = options_of(game, table)
    return Sight(seat, options, game.view(table.state, seat, {}), game.legal_moves(table.state, seat))


def bot_random(table: AnyTable) -> Random:
    """A random generator for a bot, separate from the match's dice. In a seeded match it is repeatable."""
    return Random(f"bot {table.seed} {table.version}" if table.seeded else None)


def commands_for(game: AnyGame, table: AnyTable, due: Due, random: Random) -> Iterator[Command]:
    """Yield the command that is due. If a bot fails or its move is refused, yield a random legal move."""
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
        legal = [choice.move for choice in seen.choices if not choice.move.any_time]
        yield Command(random.choice(legal), due.by, seat=due.seat)
