"""The audit of one match: its log is verified, and its projections are compared with it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec

from events.chain import Entry, Json
from games import catalog
from games.audit.forks import fork_faults
from games.audit.logs import BadLog, RedactedMeanwhile, last_version, read_log, verify_log
from games.audit.ratings import has_right_ratings
from games.engine.game import AnyGame
from games.engine.scheduling import next_due
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.models import Match
from games.projections import checkpoints, members, registry, results, snapshots
from games.projections.matches import all_columns


class Finding(NamedTuple):
    """No fault quotes a secret."""

    events: int
    faults: list[str]


class _Projections(NamedTuple):
    """A match's derived rows, all read while its log ended at `last_version`."""

    last_version: int
    row: Json | None
    roles: dict[str, members.Role]
    read_model: object
    results: list[Json]
    checkpoints: dict[int, bytes]


def audit_match(match: str) -> Finding:
    while True:
        with suppress(RedactedMeanwhile):
            return _audit(match)


def _audit(match: str) -> Finding:
    found = _read_projections(match)
    if not found.last_version:
        return Finding(0, ["It has no log."])
    earlier: dict[int, AnyTable] = {}

    def keep_if_checkpoint(table: AnyTable) -> None:
        if table.version in found.checkpoints:
            earlier[table.version] = table

    try:
        log = read_log(match, found.last_version)
        game, table = verify_log(log, keep_if_checkpoint)
    except BadLog as fault:
        return Finding(found.last_version, [str(fault)])
    faults = [*_kept_words(table, log), *_projection_faults(game, table, log, found, earlier)]
    return Finding(len(log), [*faults, *fork_faults(game, table, log)])


def _kept_words(table: AnyTable, log: list[Entry]) -> Iterator[str]:
    for entry in log:
        if entry.sealed and entry.version in table.redacted:
            yield f"Event {entry.version}: Its text is redacted, but is still stored."


def _read_projections(match: str) -> _Projections:
    """Rows change only together with the log, so they are consistent if it has not grown meanwhile."""
    last = last_version(match)
    while True:
        row: Json | None = next((dict(row) for row in Match.objects.filter(id=match).values()), None)
        game = catalog.find(row["game"], row["rules"]) if row else None
        read_model = registry.find(game) if game else None
        rows = members.stored(match), read_model and read_model.stored(match), results.stored(match)
        found = _Projections(last, row, *rows, checkpoints.stored(game, match) if game else {})
        if (last := last_version(match)) == found.last_version:
            return found


def _projection_faults(
    game: AnyGame, table: AnyTable, log: list[Entry], found: _Projections, earlier: dict[int, AnyTable]
) -> Iterator[str]:
    if found.row is None:
        yield "It has no projection. `tabletop rebuild` makes one."
    elif found.row["version"] > table.version:
        yield f"Event {table.version + 1}: It is missing, though the match reached {found.row['version']}."
    elif wrong := [
        *_wrong_columns(game, table, found.row),
        *_wrong_rows(game, table, log, found),
        *_wrong_checkpoints(game, found.checkpoints, earlier),
    ]:
        yield f"Its projection differs from its log in: {', '.join(wrong)}. `tabletop rebuild` repairs it."


def _wrong_columns(game: AnyGame, table: AnyTable, row: Json) -> Iterator[str]:
    expected = all_columns(game, table)
    # The sweep changes `wake_at`, and an outdated snapshot is never read.
    stamp, _, _ = expected.pop("stamp"), expected.pop("snapshot"), expected.pop("wake_at")
    if (due := next_due(game, table)) and due.since and row["due_at"] and row["due_at"] > due.at:
        # Downtime has extended the limit.
        expected["due_at"] = row["due_at"]
    if row["stamp"] != stamp:
        # An earlier release may have had another rule for this, which the next write replaces.
        del expected["has_room"]
    yield from (column for column, value in expected.items() if row[column] != value)
    if expected["due_at"] and not row["wake_at"]:
        yield "wake_at"
    if row["stamp"] == stamp and not _decodes_to(game, row["snapshot"], table):
        yield "snapshot"


def _wrong_rows(game: AnyGame, table: AnyTable, log: list[Entry], found: _Projections) -> Iterator[str]:
    if found.roles != members.of(table):
        yield "members"
    # The sweep has yet to reach a match that an earlier release finished.
    is_awaited = table.status == "finished" and found.row and found.row["has_results"] is False
    if not is_awaited and found.results != results.of(game, table):
        yield "results"
    elif found.results and not has_right_ratings(table.id):
        yield "ratings"
    read_model = registry.find(game)
    if read_model and found.read_model != read_model.expected(table, open_texts(game, table, log)):
        yield read_model.name


def _wrong_checkpoints(game: AnyGame, stored: dict[int, bytes], tables: dict[int, AnyTable]) -> Iterator[str]:
    if not all(_decodes_to(game, snapshot, tables.get(version)) for version, snapshot in stored.items()):
        yield "checkpoints"


def _decodes_to(game: AnyGame, snapshot: bytes, table: AnyTable | None) -> bool:
    try:
        return snapshots.decode(game, snapshot) == table
    except (msgspec.MsgspecError, TypeError, ValueError):
        return False
