"""Loads a match from its snapshot or, if that is outdated, from its log."""

import logging
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import reduce
from operator import or_
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.dispatch import Signal
from pydantic import ValidationError

from events import store
from events.chain import Entry
from games import catalog
from games.engine import versions
from games.engine.game import AnyGame
from games.engine.replay import options_of, replay
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.projections import snapshots

logger = logging.getLogger(__name__)

# Sent with `match` after a read had to replay the log, so that a worker can store a new snapshot.
snapshot_outdated = Signal()


class LoadedMatch(NamedTuple):
    game: AnyGame
    table: AnyTable


class SnapshotRow(NamedTuple):
    """The columns of a match's row that it takes to load the match."""

    id: str
    game: str
    rules: int
    version: int
    stamp: str
    snapshot: bytes


class MatchUnavailable(Refusal):
    """This build can't load the match. Code that handles many matches skips it."""

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__("unavailable", detail, **facts)


class LostEvents(MatchUnavailable):
    """The log ends before the version in the match's row. `remainder` is the match up to there."""

    def __init__(self, remainder: LoadedMatch) -> None:
        lost = remainder.table.version + 1
        super().__init__(f"The log of this match has lost event {lost}.", version=lost)
        self.remainder = remainder


def no_such_match() -> Refusal:
    return Refusal("not_found", "There is no such match, or it is private.")


def require_rules(game: str, rules: int) -> AnyGame:
    if found := catalog.find(game, rules):
        return found
    raise MatchUnavailable(
        f"This server does not have version {rules} of the rules of {game}.", game=game, rules=rules
    )


def has_installed_rules() -> Q:
    """Filters out the matches of a game or rules version that this build lacks."""
    return reduce(or_, (Q(game=game.id, rules=game.rules) for game in catalog.all_versions()))


def load(match: str, lock: bool = False) -> LoadedMatch:
    """With `lock`, other writers of the match wait until this transaction ends."""
    matches = Match.objects.select_for_update() if lock else Match.objects.all()
    for row in _rows(matches.filter(id=match)):
        return from_row(row)
    raise no_such_match()


def load_available(matches: QuerySet[Match]) -> list[LoadedMatch]:
    return from_available_rows(_rows(matches))


def from_available_rows(rows: Iterable[SnapshotRow]) -> list[LoadedMatch]:
    loaded = []
    for row in rows:
        with suppress(MatchUnavailable):
            loaded.append(from_row(row))
    return loaded


def from_row(row: SnapshotRow) -> LoadedMatch:
    game = require_rules(row.game, row.rules)
    if row.stamp == snapshots.format_of(game):
        table = snapshots.decode(game, row.snapshot)
        if not versions.is_known(table.engine):
            raise MatchUnavailable(versions.UnknownEngine(table.engine).detail, engine=table.engine)
        _check_options(game, table)
        return LoadedMatch(game, table)
    loaded = _from_log(game, row, list(store.read(row.id, until=row.version)))
    _check_options(*loaded)
    snapshot_outdated.send(Match, match=row.id)
    return loaded


def _check_options(game: AnyGame, table: AnyTable) -> None:
    """A package may rename an option with no new rules version. That does not outdate a snapshot."""
    try:
        options_of(game, table)
    except ValidationError:
        raise MatchUnavailable(
            f"The options of this match don't fit this server's version {game.rules} of {game.id}.",
            game=game.id,
            rules=game.rules,
        ) from None


def _from_log(game: AnyGame, row: SnapshotRow, log: Sequence[Entry]) -> LoadedMatch:
    unbroken = [entry for version, entry in enumerate(log, 1) if entry.version == version]
    try:
        loaded = LoadedMatch(game, replay(game, unbroken))
    except Refusal as refusal:
        raise MatchUnavailable(refusal.detail, **refusal.facts) from None
    except Exception:
        # A new release of a game's package may fail on its old logs in any way.
        logger.exception("A match's log can't be replayed.", extra={"match": row.id})
        raise MatchUnavailable("This server can't replay the log of this match.") from None
    if len(unbroken) < row.version:
        raise LostEvents(loaded)
    return loaded


def _rows(matches: QuerySet[Match]) -> list[SnapshotRow]:
    return [SnapshotRow(*row) for row in matches.values_list(*SnapshotRow._fields)]
