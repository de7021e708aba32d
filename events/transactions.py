"""Reading the store at one instant, for backups and the audit."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection


def disable_idle_timeout() -> None:
    """The other end of a pipe may keep a transaction waiting."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")


@contextmanager
def snapshot() -> Iterator[None]:
    """A transaction that sees one instant and blocks no writer."""
    if connection.in_atomic_block:
        yield
        return
    begin = "BEGIN" if connection.vendor == "sqlite" else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
    # By hand, since `atomic` takes SQLite's write lock.
    with connection.cursor() as cursor:
        cursor.execute(begin)
        disable_idle_timeout()
        yield
        cursor.execute("ROLLBACK")
