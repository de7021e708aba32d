"""Seeded matches of a game, played once and kept for all the checks."""

from copy import copy
from dataclasses import dataclass
from datetime import timedelta
from functools import cache
from itertools import pairwise
from random import Random

import msgspec

from games.engine.memory import MemoryMatch
from games.engine.scheduling import next_due
from games.testing.play import advance, finish

COMMANDS = 120
# Enough for bots to finish, which takes the checks to the late game that random play seldom reaches.
BOT_COMMANDS = 1000


@dataclass
class Recording:
    match: MemoryMatch
    # The table at the start, and after each command since.
    tables: list

    def at(self, table):
        """The match as it stood then, to play on from."""
        match = copy(self.match)
        match.table, match.log, match.now = table, self.match.log[: table.version], table.at
        return match

    def moments(self, count):
        """The match at this many times, spread over its play."""
        active = [table for table in self.tables if table.status == "active"]
        return [self.at(table) for table in spread(active, count)]


def spread(items, count):
    """One item from each of this many stretches. Even steps could fall in with the rhythm of the turns."""
    if len(items) <= count:
        return list(items)
    random, ends = Random(len(items)), [index * len(items) // count for index in range(count + 1)]
    return [random.choice(items[start:end]) for start, end in pairwise(ends)]


def branch(match):
    """A match that goes its own way from here."""
    other = copy(match)
    other.log = list(match.log)
    return other


def record(match, commands):
    """Play at random while time passes, and end the match if it has not ended by itself."""
    random, tables = Random(match.table.id), [match.table]
    while match.table.status == "active" and len(tables) <= commands:
        match.now += timedelta(seconds=random.randrange(4))
        due = next_due(match.game, match.table)
        if due and due.at <= match.now:
            match.step()
        else:
            advance(match, random)
        tables.append(match.table)
    return Recording(finish(match), tables)


def changed_options(game):
    """Each option in turn at its other values, or at its least, which brings a limit within reach."""
    for name, schema in game.options_shape.model_json_schema()["properties"].items():
        for kind in schema.get("anyOf", [schema]):
            values = [True, False] if kind.get("type") == "boolean" else kind.get("enum", [])
            values = [kind["minimum"]] if "minimum" in kind else values
            yield from ({name: value} for value in values if value != schema.get("default"))


@cache
def recordings(game):
    found = [
        record(MemoryMatch(game, people=seats, seed=f"{seats} seats"), COMMANDS)
        for seats in range(game.min_seats, game.max_seats + 1)
    ]
    seats = min(game.min_seats + 1, game.max_seats)
    for options in changed_options(game):
        found.append(record(MemoryMatch(game, people=seats, options=options, seed=str(options)), COMMANDS))
    if game.bots:
        found.append(record(MemoryMatch(game, bots=["normal"] * game.min_seats, seed="bots"), BOT_COMMANDS))
    return found


def moments(game, count):
    """Matches in play that have people at the table: this many from each recording."""
    played = [recording for recording in recordings(game) if recording.match.table.people]
    return [match for recording in played for match in recording.moments(count)]


def viewers(table):
    return [None, *range(len(table.seats))]


def stored(table):
    return msgspec.msgpack.encode(table)
