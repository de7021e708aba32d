"""Seeded random matches of a game, played once and shared by all the checks."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise
from math import ceil
from random import Random
from typing import Any, TypeVar

from pydantic import ValidationError

from games.engine.game import AnyGame
from games.engine.scheduling import STAND_IN_LEVEL, next_due
from games.engine.table import AnyTable
from games.testing.matches import SampleMatch
from games.testing.play import advance, finish

T = TypeVar("T")

MAX_COMMANDS = 120
# For the seat counts between the smallest and the largest, which seldom have rules of their own.
MAX_COMMANDS_AT_MIDDLE_COUNTS = 40
# Enough for bots to finish. Their matches reach the late game, which random play seldom does.
MAX_BOT_COMMANDS = 1000
# A short game is played again with other seeds, until each setup has this many commands or matches.
MIN_COMMANDS_PER_SETUP = 30
MAX_MATCHES_PER_SETUP = 6
# A game with more recordings than this gets fewer positions from each, so that its checks stay fast.
FULLY_SAMPLED_RECORDINGS = 4


@dataclass
class Recording:
    match: SampleMatch
    # The table at the start and after each command, without the resignations that end a long match.
    tables: list[AnyTable]

    def moments(self, count: int) -> list[SampleMatch]:
        """Copies of the match at up to this many times while it was active."""
        active = [table for table in self.tables if table.status == "active"]
        return [self.match.at(table) for table in spread(active, count)]


def spread(items: Sequence[T], count: int) -> list[T]:
    """One random item from each of `count` equal parts. Fixed steps could always hit the same seat's turn."""
    if len(items) <= count:
        return list(items)
    random, ends = Random(len(items)), [index * len(items) // count for index in range(count + 1)]
    return [random.choice(items[start:end]) for start, end in pairwise(ends)]


def record(match: SampleMatch, commands: int) -> Recording:
    """Play at random while time passes. If the match has not ended by then, its people resign."""
    random, tables = Random(match.table.id), [match.table]
    while match.is_active and len(tables) <= commands:
        match.now += timedelta(seconds=random.randrange(4))
        with match.checking():
            due = next_due(match.game, match.table)
            if due and due.at <= match.now:
                match.step()
            else:
                advance(match, random)
        tables.append(match.table)
    with match.checking():
        return Recording(finish(match), tables)


@lru_cache(maxsize=8)
def recordings(game: AnyGame) -> list[Recording]:
    """Matches at every number of seats, with each option changed, and between bots."""
    found: list[Recording] = []
    for seats in range(game.min_seats, game.max_seats + 1):
        commands = MAX_COMMANDS_AT_MIDDLE_COUNTS if game.min_seats < seats < game.max_seats else MAX_COMMANDS
        found += _record_setup(game, f"{seats} seats", commands, people=seats)
    seats = min(game.min_seats + 1, game.max_seats)
    for options in _changed_options(game):
        found += _record_setup(game, f"{seats} seats {options}", MAX_COMMANDS, people=seats, options=options)
    if STAND_IN_LEVEL in game.bots:
        found += _record_setup(game, "bots", MAX_BOT_COMMANDS, bots=[STAND_IN_LEVEL] * game.min_seats)
    return found


def moments(game: AnyGame, count: int) -> list[SampleMatch]:
    """Active matches that have people in them: from one to `count` from each recording."""
    played = [recording for recording in recordings(game) if recording.match.table.people]
    count = min(count, ceil(count * FULLY_SAMPLED_RECORDINGS / len(played)))
    return [match for recording in played for match in recording.moments(count)]


def _record_setup(game: AnyGame, seed: str, commands: int, **setup: Any) -> list[Recording]:
    found: list[Recording] = []
    while len(found) < MAX_MATCHES_PER_SETUP and sum(len(r.tables) for r in found) < MIN_COMMANDS_PER_SETUP:
        numbered = f"{seed} #{len(found) + 1}" if found else seed
        found.append(record(SampleMatch(game, numbered, **setup), commands))
    return found


def _changed_options(game: AnyGame) -> Iterator[dict[str, Any]]:
    """Each option in turn at its other values. A number gets its minimum, so that play reaches the limit."""
    schema = game.options_shape.model_json_schema()
    for name, field in schema["properties"].items():
        for kind in field.get("anyOf", [field]):
            if "$ref" in kind:
                kind = schema["$defs"][kind["$ref"].rpartition("/")[2]]
            values = [True, False] if kind.get("type") == "boolean" else kind.get("enum", [])
            for value in [kind["minimum"]] if "minimum" in kind else values:
                if value != field.get("default") and _is_valid(game, {name: value}):
                    yield {name: value}


def _is_valid(game: AnyGame, options: dict[str, Any]) -> bool:
    """A game may allow a value only together with another option."""
    try:
        game.options_shape.model_validate(options)
    except ValidationError:
        return False
    return True
