"""Transactions for long jobs, which must not hold up the service."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection, transaction

TURN_SECONDS = 0.11
# A writer that waits for SQLite's lock tries again every 0.1 s, so it could miss every shorter pause.
PAUSE_SECONDS = 0.11

_sqlite_turn = threading.Lock()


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


@contextmanager
def write_turn() -> Iterator[None]:
    """SQLite has one write lock and no queue for it. So long jobs take turns, with pauses for other writers.

    A turn is one transaction there, since a commit for each step would take longer than the work.
    """
    if connection.vendor != "sqlite":
        yield
        return
    with _sqlite_turn:
        began = time.monotonic()
        with transaction.atomic():
            yield
        time.sleep(min(PAUSE_SECONDS, time.monotonic() - began))
