"""Migrates and checks the database when a process starts, and checkpoints it when the process stops."""

import fcntl
import io
import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.management import call_command
from django.core.management.commands import migrate
from django.db import DatabaseError, connection
from django.db.migrations.executor import MigrationExecutor

from config.environment import data_dir

log = logging.getLogger(__name__)

MIGRATION_LOCK = int.from_bytes(b"tabletop")
STATEMENT_TIMEOUT_SECONDS = 4


def prepare() -> None:
    """Migrate the store for a server or a worker, and refuse it if the log's triggers are missing."""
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
    # All threads share this dictionary, so the timeout applies to every later connection.
    connection.settings_dict["STATEMENT_TIMEOUT"] = STATEMENT_TIMEOUT_SECONDS


@contextmanager
def migration_lock() -> Iterator[None]:
    """Let one process migrate at a time. Both kinds of lock are released if that process dies."""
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


def checkpoint() -> None:
    """Move SQLite's write-ahead log into the store, so that a stopped server leaves one file."""
    if connection.vendor != "sqlite":
        return
    try:
        with connection.cursor() as cursor:
            cursor.execute("PRAGMA busy_timeout=1000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    except DatabaseError as error:
        log.warning("The checkpoint failed. Keep the write-ahead log together with the store: %s", error)
    connection.close()
