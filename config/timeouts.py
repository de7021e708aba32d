"""Limits on how long the database may keep a connection waiting, and the reverse.

They are set after connecting, because PgBouncer refuses them as start-up parameters.
"""

from functools import partial
from typing import Any

import psycopg
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.backends.signals import connection_created

# A process that freezes in mid-move must not keep its match locked.
IDLE_IN_TRANSACTION_SECONDS = 15
STATEMENT_SECONDS = 4
# A server that works cancels the statement first. Only a frozen one stays silent for this long.
SILENCE_SECONDS = STATEMENT_SECONDS + 1

# A value in DATABASE_URL's `options` has the source 'client', and overrides ours.
SET_UNLESS_GIVEN = (
    "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"
)


def limit_idle_transactions(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql":
        _set(connection, "idle_in_transaction_session_timeout", IDLE_IN_TRANSACTION_SECONDS)


def limit_statements() -> None:
    """For servers and workers, from the next connection on. Migrations and backups may take long."""
    connection_created.connect(_limit_statements)


def _limit_statements(connection: BaseDatabaseWrapper, **_: object) -> None:
    link = connection.connection
    if connection.vendor == "sqlite":
        link.execute(f"PRAGMA busy_timeout={STATEMENT_SECONDS * 1000}")
    else:
        link.wait = partial(_wait, link)
        _set(connection, "statement_timeout", STATEMENT_SECONDS)


def _wait(link: psycopg.Connection, *arguments: Any, **options: Any) -> Any:
    """Every exchange with the server passes through psycopg's `wait`, which by default has no timeout."""
    options.setdefault("timeout", SILENCE_SECONDS)
    try:
        return psycopg.Connection.wait(link, *arguments, **options)
    except psycopg.OperationalError:
        if link.info.transaction_status != psycopg.pq.TransactionStatus.ACTIVE:
            raise
        link.close()
        raise psycopg.OperationalError(f"PostgreSQL was silent for {SILENCE_SECONDS} seconds.") from None


def _set(connection: BaseDatabaseWrapper, name: str, seconds: int) -> None:
    with connection.wrap_database_errors:
        connection.connection.execute(SET_UNLESS_GIVEN, [f"{seconds}s", name])
