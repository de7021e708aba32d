"""Runs the few hand-written statements on a move's path, where the ORM would cost more than the rules."""

import threading
from collections.abc import Sequence
from typing import Any

from django.db.backends.base.base import BaseDatabaseWrapper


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


def fetch_one(connection: BaseDatabaseWrapper, statement: str, values: Sequence[Any]) -> Any:
    if connection.vendor == "postgresql":
        return execute(connection, statement, values).fetchone()
    with connection.cursor() as cursor:
        return cursor.execute(statement, values).fetchone()
