"""Reads of a match's past: earlier positions, and the free text in its log."""

from collections.abc import Collection, Iterator
from itertools import takewhile

from events import store
from events.chain import Entry
from games.engine.game import AnyGame, Texts
from games.engine.replay import by_command, replay
from games.engine.secrecy import open_texts
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.selectors.matches import LoadedMatch


def log_until(now: AnyTable, version: int) -> Iterator[Entry]:
    """The log up to a version, rounded down to the end of a command. The first command always counts."""
    if not 1 <= version <= now.version:
        raise Refusal("not_found", f"This match has versions 1 to {now.version}.", min=1, max=now.version)
    commands = by_command(store.read(now.id, until=now.version))
    yield from next(commands)
    for entries in takewhile(lambda entries: entries[-1].version <= version, commands):
        yield from entries


def table_at(now: LoadedMatch, version: int) -> AnyTable:
    return now.table if version == now.table.version else replay(now.game, log_until(now.table, version))


def texts(game: AnyGame, now: AnyTable, versions: Collection[int]) -> Texts:
    """The free text of the events with these versions, without the texts that have been redacted."""
    return open_texts(game, now, store.pick(now.id, versions)) if versions else {}
