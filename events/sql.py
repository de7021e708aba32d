"""Runs the few hand-written statements on a move's path, where the ORM would cost more than the rules."""

import threading
from collections.abc import Iterable, Sequence
from typing import Any

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.models import JSONField, Model

from events.chain import Json


class _Cursors(threading.local):
    """A psycopg cursor for each statement. A new cursor would look up every value's adapter again."""

    def __init__(self) -> None:
        self.by_statement: dict[str, Any] = {}


_cursors = _Cursors()


def execute(connection: BaseDatabaseWrapper, statement: str, values: Sequence[Any]) -> Any:
    """On PostgreSQL only. Returns the cursor, which is kept: pass constant statements and no others."""
    cursor = _cursors.by_statement.get(statement)
    if cursor is None or cursor.connection is not connection.connection:
        cursor = _cursors.by_statement[statement] = connection.cursor().cursor
    wrap = connection.make_debug_cursor if connection.queries_logged else connection.make_cursor
    wrap(cursor).execute(statement, values)
    return cursor


def fetch(connection: BaseDatabaseWrapper, statement: str, values: Sequence[Any]) -> list[Any]:
    if connection.vendor == "postgresql":
        return list(execute(connection, statement, values).fetchall())
    with connection.cursor() as cursor:
        return list(cursor.execute(statement, values).fetchall())


class Upsert:
    """Inserts rows of a model, or updates some columns of those that exist. Each row has every column."""

    def __init__(self, model: type[Model], key: Sequence[str], changing: Sequence[str]) -> None:
        table, fields = model._meta.db_table, model._meta.concrete_fields
        self._is_json = {field.name: isinstance(field, JSONField) for field in fields}
        insert = f"INSERT INTO {table} ({_quoted(self._is_json)})"
        updates = ", ".join(f'"{column}" = excluded."{column}"' for column in changing)
        on_conflict = f"ON CONFLICT ({_quoted(key)}) DO UPDATE SET {updates}"
        records = f"SELECT {_quoted(self._is_json)} FROM json_populate_recordset(NULL::{table}, %s::json)"
        self._of_all = f"{insert} {records} {on_conflict}"
        self._of_one = f"{insert} VALUES ({', '.join(['%s'] * len(fields))}) {on_conflict}"

    def __call__(self, rows: Sequence[Json]) -> None:
        connection = connections[DEFAULT_DB_ALIAS]
        if rows and connection.vendor == "postgresql":
            execute(connection, self._of_all, [to_json(rows)])
        elif rows:
            columns = self._is_json.items()
            values = [
                [to_json(row[name]) if is_json else row[name] for name, is_json in columns] for row in rows
            ]
            with connection.cursor() as cursor:
                cursor.executemany(self._of_one, values)


def to_json(value: object) -> str:
    """Bytes become Base64."""
    return msgspec.json.encode(value).decode()


def _quoted(columns: Iterable[str]) -> str:
    return ", ".join(f'"{column}"' for column in columns)
