"""The hand-written SQL: one read and one write for a move, where the ORM would cost more than the rules."""

import threading
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections, transaction
from django.db.backends.base.base import BaseDatabaseWrapper

from events import store
from events.chain import Entry
from events.models import Receipt


class Columns(NamedTuple):
    """The columns of games_match that a command changes."""

    version: int
    status: str
    snapshot: bytes
    stamp: str
    has_room: bool
    has_people: bool
    awaited: str
    updated_at: datetime
    due_at: datetime | None
    wake_at: datetime | None


class MatchRow(NamedTuple):
    """A snapshot, with all else that it takes to show the match."""

    game: str
    rules: int
    stamp: str
    snapshot: bytes
    code: str | None
    names: dict[str, str]


class CallerRow(NamedTuple):
    token: str
    player: str
    name: str
    is_staff: bool


NAMES = {"postgresql": "json_object_agg(p.id, p.name)::text", "sqlite": "json_group_object(p.id, p.name)"}
MATCH_ROW = """
    m.game, m.rules, m.stamp, m.snapshot,
    (SELECT code FROM games_invite WHERE "match" = m.id),
    (SELECT {names} FROM games_member s JOIN api_player p ON p.id = s.player WHERE s."match" = m.id)
"""
READ_MATCH = f"SELECT {MATCH_ROW} FROM games_match m WHERE m.id = %s"
READ_CALLER_AND_MATCH = f"""
    SELECT CAST(t.id AS text), CAST(c.id AS text), c.name, c.is_staff, {MATCH_ROW}
    FROM api_token t JOIN api_player c ON c.id = t.player_id LEFT JOIN games_match m ON m.id = %s
    WHERE t.digest = %s
"""

ADVANCE = f"""
    UPDATE games_match SET {", ".join(f"{column} = %s" for column in Columns._fields)}
    WHERE id = %s AND version = %s
"""
APPEND = 'INSERT INTO events_event ("match", version, entry)'
KEEP_RECEIPT = 'INSERT INTO events_receipt ("match", id, fingerprint, after_version, last_version)'


class _Cursors(threading.local):
    """A psycopg cursor for each statement. A new one would look up every value's adapter again."""

    def __init__(self) -> None:
        self._kept: dict[str, Any] = {}

    def execute(self, connection: BaseDatabaseWrapper, statement: str, values: list[Any]) -> Any:
        cursor = self._kept.get(statement)
        if cursor is None or cursor.connection is not connection.connection:
            cursor = self._kept[statement] = connection.cursor().cursor
        wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
        wrap(cursor).execute(statement, values)
        return cursor


_cursors = _Cursors()


def read_match(match: str) -> MatchRow | None:
    row = _one(READ_MATCH, [match])
    return _match_row(row) if row else None


def read_caller_and_match(token_digest: str, match: str | None) -> tuple[CallerRow | None, MatchRow | None]:
    row = _one(READ_CALLER_AND_MATCH, [match, token_digest])
    if row is None:
        return None, None
    return CallerRow(row[0], row[1], row[2], bool(row[3])), _match_row(row[4:]) if row[4] else None


def append(
    match: str, after: int, columns: Columns, entries: Sequence[Entry], receipt: Receipt | None
) -> bool:
    """Store the events, the snapshot and the receipt, all or none. False if the match has left `after`."""
    events = [(entry.version, store.text_of(entry)) for entry in entries]
    kept = [receipt.id, receipt.fingerprint, after, columns.version] if receipt else []
    connection = connections[DEFAULT_DB_ALIAS]
    if connection.vendor == "postgresql":
        values = [*columns, match, after, *(value for event in events for value in event), *kept]
        return bool(_cursors.execute(connection, append_at_once(len(events), bool(kept)), values).rowcount)

    adapt = connection.ops.adapt_datetimefield_value
    values = [adapt(value) if isinstance(value, datetime) else value for value in columns]
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute(ADVANCE, [*values, match, after])
        if not cursor.rowcount:
            return False
        cursor.executemany(f"{APPEND} VALUES (%s, %s, %s)", [(match, *event) for event in events])
        if kept:
            cursor.execute(f"{KEEP_RECEIPT} VALUES (%s, %s, %s, %s, %s)", [match, *kept])
        return True


@cache
def append_at_once(events: int, has_receipt: bool) -> str:
    """One statement is its own transaction, and one round trip."""
    steps = [f"advanced AS ({ADVANCE} RETURNING id)"]
    if events:
        rows = ", ".join(["(%s::int, %s::text)"] * events)
        steps.append(f"appended AS ({APPEND} SELECT id, new.* FROM advanced, (VALUES {rows}) new)")
    if has_receipt:
        steps.append(f"kept AS ({KEEP_RECEIPT} SELECT id, %s, %s, %s::int, %s::int FROM advanced)")
    return f"WITH {', '.join(steps)} SELECT FROM advanced"


@cache
def _in_dialect(statement: str, vendor: str) -> str:
    return statement.format(names=NAMES[vendor])


def _one(statement: str, values: list[Any]) -> Any:
    connection = connections[DEFAULT_DB_ALIAS]
    statement = _in_dialect(statement, connection.vendor)
    if connection.vendor == "postgresql":
        return _cursors.execute(connection, statement, values).fetchone()
    with connection.cursor() as cursor:
        return cursor.execute(statement, values).fetchone()


def _match_row(row: Sequence[Any]) -> MatchRow:
    game, rules, stamp, snapshot, code, names = row
    return MatchRow(game, rules, stamp, snapshot, code, msgspec.json.decode(names or "{}"))
