"""Looking after the database: migrating it, reconnecting to it, and saying what is wrong with it."""

import fcntl
import io
import logging
import select
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DEFAULT_DB_ALIAS, DatabaseError, connection, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from django.db.migrations.executor import MigrationExecutor

from config import data_dir, timeouts

log = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"tabletop")


def prepare() -> None:
    """Get ready to serve or work. Migrates the store, and refuses one whose log has lost its protection."""
    with migration_lock():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            # Django's own command, since ours would wait for the lock that is held here.
            call_command(migrate.Command(), verbosity=0, interactive=False)
    call_command("check", databases=["default"], fail_level="WARNING", stdout=io.StringIO())
    # A connection must not be inherited by forked processes.
    connection.close()
    # A generated key is written now, and not in the first request that needs it.
    str(settings.SECRET_KEY)
    timeouts.limit_statements()


@contextmanager
def migration_lock() -> Iterator[None]:
    """One process at a time. Both kinds of lock die with their holder."""
    if connection.vendor == "sqlite":
        data_dir.make(settings.DATA_DIR)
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
    own = connections[DEFAULT_DB_ALIAS]
    link = own.connection
    if link is None or own.vendor != "postgresql" or link.closed or own.in_atomic_block:
        return
    poller = select.poll()
    poller.register(link.fileno(), select.POLLIN)
    if poller.poll(0):
        own.close()


def drop_failed_connection() -> None:
    """Reconnect after an error. Also leave a read-only session, which would outlast its cause."""
    own = connections[DEFAULT_DB_ALIAS]
    if own.connection is not None and not own.in_atomic_block and (own.errors_occurred or _is_read_only(own)):
        own.close()


def _is_read_only(own: BaseDatabaseWrapper) -> bool:
    """PostgreSQL reports these by itself, so this costs no query."""
    if own.vendor != "postgresql" or own.connection.closed:
        return False
    reported = own.connection.info.parameter_status
    return "on" in (reported("default_transaction_read_only"), reported("in_hot_standby"))


def refresh_connection(**_: object) -> None:
    """Call it before each piece of work outside a request."""
    drop_failed_connection()
    drop_closed_connection()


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


def checkpoint() -> None:
    """Fold SQLite's write-ahead log in, so that a stopped server's store is one file."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=1000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        log.warning("The write-ahead log stays beside the store, and belongs to it: %s", error)
    connection.close()
