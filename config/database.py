"""Looking after the database: migrating it, reconnecting to it, and saying what is wrong with it."""

import fcntl
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.db import DatabaseError, connection

from config import folder

MIGRATION_LOCK = int.from_bytes(b"tabletop")


@contextmanager
def migration_lock() -> Iterator[None]:
    """One process at a time. Both kinds of lock die with their holder."""
    if connection.vendor == "sqlite":
        folder.make(settings.DATA_DIR)
        with (settings.DATA_DIR / "migration.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)
            yield
        return
    with connection.cursor() as cursor:
        # A statement that waited for the lock would hold a snapshot, and block a concurrent index build.
        while not cursor.execute("SELECT pg_try_advisory_lock(%s)", [MIGRATION_LOCK]).fetchone()[0]:
            time.sleep(0.1)
        try:
            yield
        finally:
            cursor.execute("SELECT pg_advisory_unlock(%s)", [MIGRATION_LOCK])


def drop_closed_connection(**_: object) -> None:
    """Forget a connection that PostgreSQL has hung up on, so that the next query opens a new one.

    An idle connection has nothing to read unless the server said goodbye. Django's own health
    check would cost every request a round trip.
    """
    link = connection.connection
    if link is None or link.closed or connection.in_atomic_block:
        return
    poller = select.poll()
    poller.register(link.fileno(), select.POLLIN)
    if poller.poll(0):
        connection.close()


def explain(error: DatabaseError) -> str:
    reason = str(error).strip().partition("\n")[0]
    if connection.vendor != "sqlite":
        return f"can't use the database at DATABASE_URL: {reason}"
    path = Path(connection.settings_dict["NAME"])
    if not path.exists():
        return (
            f"there is no store in {path.parent}. Set TABLETOP_DATA_DIR, or run `tabletop serve` to make one."
        )
    return f"can't use {path}: {reason}"
