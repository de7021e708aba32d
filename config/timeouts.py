"""Limits on how long the database may keep a connection waiting, and the reverse.

They are set after connecting, because PgBouncer refuses them as start-up parameters.
"""

from threading import Event

from django.db.backends.base.base import BaseDatabaseWrapper

# A process that freezes in mid-move must not keep its match locked.
IDLE_IN_TRANSACTION_SECONDS = 15
STATEMENT_SECONDS = 4
# A server that works cancels the statement first. Only a frozen one stays silent for this long.
SILENCE_SECONDS = STATEMENT_SECONDS + 1

# A value in DATABASE_URL's `options` has the source 'client', and overrides ours.
SET_UNLESS_GIVEN = (
    "SELECT set_config(name, %s, false) FROM pg_settings WHERE name = %s AND source <> 'client'"
)


_statements_limited = Event()
are_statements_limited = _statements_limited.is_set


def limit_statements() -> None:
    """For servers and workers, from the next connection on. Migrations and backups may take long."""
    _statements_limited.set()


def set_timeouts(connection: BaseDatabaseWrapper, **_: object) -> None:
    if connection.vendor == "postgresql":
        _set(connection, "idle_in_transaction_session_timeout", IDLE_IN_TRANSACTION_SECONDS)
        if are_statements_limited():
            _set(connection, "statement_timeout", STATEMENT_SECONDS)
    elif are_statements_limited():
        connection.connection.execute(f"PRAGMA busy_timeout={STATEMENT_SECONDS * 1000}")


def _set(connection: BaseDatabaseWrapper, name: str, seconds: int) -> None:
    with connection.wrap_database_errors:
        connection.connection.execute(SET_UNLESS_GIVEN, [f"{seconds}s", name])
