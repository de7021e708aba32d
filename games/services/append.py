"""The SQL that appends the events of several commands, each to the log of another match."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from enum import Enum, auto
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper
from msgspec.structs import replace

from events import sql, store
from events.chain import Entry, canonical
from events.models import Receipt
from games.engine.game import AnyGame
from games.engine.secrecy import has_free_text
from games.projections import checkpoints
from games.projections.matches import Columns


class Status(Enum):
    STORED = auto()
    # The match has left the version that the command was decided at.
    STALE = auto()
    # Another transaction has locked the match.
    LOCKED = auto()


class Text(NamedTuple):
    version: int
    sealed: str
    author: str | None


class Rows(NamedTuple):
    """All that one command stores in the log, its match's row and the receipts."""

    match: str
    after: int
    columns: Columns
    events: list[str]
    texts: list[Text]
    # Its id, its fingerprint, and the version of the request's own text.
    receipt: tuple[bytes, bytes, int | None] | None


INSERT_EVENTS = 'INSERT INTO events_event ("match", version, entry)'
INSERT_TEXTS = 'INSERT INTO events_text ("match", version, sealed, author)'
INSERT_RECEIPTS = """
    INSERT INTO events_receipt ("match", after_version, last_version, id, fingerprint, text_version)
"""
INSERT_CHECKPOINTS = 'INSERT INTO games_checkpoint ("match", version, snapshot, stamp)'
UPDATE_MATCH = f"""
    UPDATE games_match SET {", ".join(f"{column} = %s" for column in Columns._fields)}
    WHERE id = %s AND version = %s
"""

# On PostgreSQL one statement is one transaction and one round trip. Its one parameter is JSON, so that the
# same prepared statement serves any number of commands and events. Canonical JSON has no line break.
# It never waits for a locked match, which would delay the others. It returns those that it has not stored.
# `ANY` keeps the planner, which expects 100 commands, from reading every match.
APPEND = f"""
    WITH new AS (
        SELECT * FROM json_to_recordset(%s::json) AS new (
            id uuid, after int, version int, status text, snapshot text, stamp text, has_room bool,
            has_people bool, awaited text, updated_at timestamptz, due_at timestamptz, wake_at timestamptz,
            events text, texts json, receipt json, is_checkpoint bool
        )
    ), locked AS (
        SELECT new.* FROM new, LATERAL (
            SELECT FROM games_match WHERE id = new.id AND version = new.after FOR UPDATE SKIP LOCKED
        ) AS unchanged
    ), updated AS (
        UPDATE games_match SET snapshot = decode(locked.snapshot, 'base64'),
            {", ".join(f"{column} = locked.{column}" for column in Columns._fields if column != "snapshot")}
        FROM locked
        WHERE games_match.id = locked.id AND games_match.id = ANY (ARRAY (SELECT id FROM locked))
    ), events AS (
        {INSERT_EVENTS} SELECT id, after + position, entry
        FROM locked, string_to_table(events, chr(10)) WITH ORDINALITY AS lines (entry, position)
    ), texts AS (
        {INSERT_TEXTS} SELECT id, (value ->> 0)::int, value ->> 1, (value ->> 2)::uuid
        FROM locked, json_array_elements(texts)
    ), checkpoints AS (
        {INSERT_CHECKPOINTS} SELECT id, version, decode(snapshot, 'base64'), stamp
        FROM locked WHERE is_checkpoint
    ), receipts AS (
        {INSERT_RECEIPTS} SELECT id, after, version,
            decode(receipt ->> 0, 'base64'), decode(receipt ->> 1, 'base64'), (receipt ->> 2)::int
        FROM locked WHERE receipt IS NOT NULL
    )
    SELECT id::text, EXISTS (SELECT FROM games_match WHERE id = new.id AND version = new.after OFFSET 0)
    FROM new WHERE id NOT IN (SELECT id FROM locked)
"""


def rows_of(
    game: AnyGame, match: str, after: int, columns: Columns, entries: Sequence[Entry], receipt: Receipt | None
) -> Rows:
    """Free text is taken out of the events, so that it can be deleted."""
    events, texts, author = [], [], None
    for entry in entries:
        if entry.command:
            author = entry.command["player"]
        if entry.sealed and has_free_text(game, entry):
            texts.append(Text(entry.version, canonical(entry.sealed).decode(), author))
            events.append(store.text_of(replace(entry, sealed=None)))
        else:
            events.append(store.text_of(entry))
    # A request's own text is in its first event.
    text_version = after + 1 if texts and texts[0].version == after + 1 else None
    saved = (receipt.id, receipt.fingerprint, text_version) if receipt else None
    return Rows(match, after, columns, events, texts, saved)


def append(commands: Sequence[Rows]) -> list[Status]:
    """Store each command whose match is unchanged, all in one transaction."""
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor != "postgresql":
        return _append_on_sqlite(connection, commands)
    left_out = sql.fetch(connection, APPEND, [_as_json(commands)])
    statuses = {match: Status.LOCKED if is_unchanged else Status.STALE for match, is_unchanged in left_out}
    return [statuses.get(each.match, Status.STORED) for each in commands]


def _as_json(commands: Sequence[Rows]) -> str:
    """The parameter of APPEND."""
    records = [
        {
            "id": each.match,
            "after": each.after,
            **each.columns._asdict(),
            "events": "\n".join(each.events),
            "texts": each.texts,
            "receipt": each.receipt,
            "is_checkpoint": checkpoints.is_due(each.after, each.columns.version),
        }
        for each in commands
    ]
    return sql.to_json(records)


def _append_on_sqlite(connection: BaseDatabaseWrapper, commands: Sequence[Rows]) -> list[Status]:
    adapt = connection.ops.adapt_datetimefield_value
    statuses = []
    inserts = defaultdict[str, list[Sequence[Any]]](list)
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        for command in commands:
            values = [adapt(value) if isinstance(value, datetime) else value for value in command.columns]
            cursor.execute(UPDATE_MATCH, [*values, command.match, command.after])
            statuses.append(Status.STORED if cursor.rowcount else Status.STALE)
            for insert, row in _new_rows(command) if cursor.rowcount else ():
                inserts[insert].append(row)
        for insert, rows in inserts.items():
            cursor.executemany(f"{insert} VALUES ({', '.join(['%s'] * len(rows[0]))})", rows)
    return statuses


def _new_rows(command: Rows) -> Iterator[tuple[str, Sequence[Any]]]:
    match, after, columns, events, texts, receipt = command
    for version, event in enumerate(events, after + 1):
        yield INSERT_EVENTS, (match, version, event)
    for text in texts:
        yield INSERT_TEXTS, (match, *text)
    if checkpoints.is_due(after, columns.version):
        yield INSERT_CHECKPOINTS, (match, columns.version, columns.snapshot, columns.stamp)
    if receipt:
        yield INSERT_RECEIPTS, (match, after, columns.version, *receipt)
