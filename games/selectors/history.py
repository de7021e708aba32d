"""Reads of a match's past: earlier positions, and the free text in its log."""

from collections.abc import Collection, Iterator
from itertools import chain

from events import store
from events.chain import Entry
from games.engine.game import AnyGame, Texts
from games.engine.replay import by_command
from games.engine.secrecy import open_texts
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.projections import checkpoints
from games.selectors.matches import LoadedMatch, snapshot_outdated


def log_until(now: AnyTable, version: int) -> Iterator[Entry]:
    """The log up to a version, rounded down to the end of a command. The first command always counts."""
    _require_version(now, version)
    return chain.from_iterable(_commands(now, 0, version))


def table_at(now: LoadedMatch, version: int) -> AnyTable:
    """The table at a version, rounded like `log_until`."""
    game, table = now
    if version == table.version:
        return table
    _require_version(table, version)
    start = checkpoints.latest(game, table.id, version)
    commands = _commands(table, start.version if start else 0, version)
    then, missing = checkpoints.replay_commands(game, commands, start)
    # A write of several commands leaves its one checkpoint late.
    if len(missing) > 1:
        snapshot_outdated.send(Match, match=table.id)
    return then


def _require_version(now: AnyTable, version: int) -> None:
    if not 1 <= version <= now.version:
        raise Refusal("not_found", f"This match has versions 1 to {now.version}.", min=1, max=now.version)


def _commands(now: AnyTable, after: int, version: int) -> Iterator[list[Entry]]:
    # One more event shows whether `version` ends a command.
    for entries in by_command(store.read(now.id, after, min(version + 1, now.version))):
        if entries[-1].version <= version:
            yield entries
        elif entries[0].version == 1:
            yield next(by_command(store.read(now.id, until=now.version)))


def texts(game: AnyGame, now: AnyTable, versions: Collection[int]) -> Texts:
    """The free text of the events with these versions, without the texts that have been redacted."""
    return open_texts(game, now, store.pick(now.id, versions)) if versions else {}
