"""The audit of a match: its log is verified, and its projections are compared with it."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import msgspec

from events.chain import Entry, Json
from games.audit.forks import fork_faults
from games.audit.logs import BadLog, RedactedMeanwhile, read_log, verify_log
from games.audit.projections import Projections, last_versions, read_projections
from games.audit.ratings import ratings_are_right
from games.engine.game import AnyGame
from games.engine.scheduling import next_due
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.projections import members, registry, results, snapshots
from games.projections.matches import all_columns

# The projections of a longer match are read by themselves, so that few large ones are in memory at once.
MAX_EVENTS_TO_SHARE_READS = 2000


class Finding(NamedTuple):
    """The number of a match's events, and a sentence for each fault. No sentence quotes a secret."""

    events: int
    faults: list[str]


def audit_matches(matches: Sequence[str]) -> list[Finding]:
    """Audit several matches, which share the queries for their projections."""
    short = {id: last for id, last in last_versions(matches).items() if last <= MAX_EVENTS_TO_SHARE_READS}
    found = read_projections(short)
    return [audit_match(match, found.get(match)) for match in matches]


def audit_match(match: str, found: Projections | None = None) -> Finding:
    """`found` holds its projections, if they have been read already."""
    while True:
        if found:
            with suppress(RedactedMeanwhile):
                return _audit(match, found)
        found = read_projections(last_versions([match])).get(match)


def _audit(match: str, found: Projections) -> Finding:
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
    faults = [*_undeleted_texts(table, log), *_projection_faults(game, table, log, found, earlier)]
    return Finding(len(log), [*faults, *fork_faults(game, table, log)])


def _undeleted_texts(table: AnyTable, log: list[Entry]) -> Iterator[str]:
    for entry in log:
        if entry.sealed and entry.version in table.redacted:
            yield f"Event {entry.version}: Its text is redacted, but is still stored."


def _projection_faults(
    game: AnyGame, table: AnyTable, log: list[Entry], found: Projections, earlier: dict[int, AnyTable]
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
    del expected["wake_at"], expected["snapshot"]
    stamp = expected.pop("stamp")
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


def _wrong_rows(game: AnyGame, table: AnyTable, log: list[Entry], found: Projections) -> Iterator[str]:
    if found.roles != members.of(table):
        yield "members"
    # The sweep has yet to reach a match that an earlier release finished.
    is_awaited = table.status == "finished" and found.row and found.row["has_results"] is False
    stored = [{column: getattr(row, column) for column in results.OWN_COLUMNS} for row in found.results]
    if not is_awaited and stored != results.of(game, table):
        yield "results"
    elif not ratings_are_right(found.results):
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
