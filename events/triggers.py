"""The triggers with which the database itself keeps the log append-only."""

from collections.abc import Sequence
from typing import Any

from django.core.checks import CheckMessage, Warning
from django.db import connections
from django.db.backends.base.base import BaseDatabaseWrapper

TABLE = "events_event"
MESSAGE = "The event log is append-only."
REFUSED = {"sqlite": ("update", "delete", "replace"), "postgresql": ("update", "delete", "truncate")}

REFUSING_FUNCTION = f"""
    CREATE OR REPLACE FUNCTION events_refuse() RETURNS trigger LANGUAGE plpgsql AS
    $$ BEGIN RAISE integrity_constraint_violation USING MESSAGE = '{MESSAGE}'; END $$
"""
# SQLite's INSERT OR REPLACE removes a row without firing the trigger on DELETE.
SQLITE_REPLACE = f"""
    INSERT ON {TABLE}
    WHEN EXISTS (SELECT 1 FROM {TABLE} WHERE "match" = NEW."match" AND version = NEW.version)
"""
INSTALLED = {
    "sqlite": f"SELECT name FROM sqlite_master WHERE type = 'trigger' AND tbl_name = '{TABLE}'",
    "postgresql": f"SELECT tgname FROM pg_trigger WHERE tgrelid = '{TABLE}'::regclass AND tgenabled <> 'D'",
}


def missing(connection: BaseDatabaseWrapper) -> list[str]:
    """The kinds of statement that the database would not refuse."""
    with connection.cursor() as cursor:
        cursor.execute(INSTALLED[connection.vendor])
        installed = {name for (name,) in cursor.fetchall()}
    return [verb for verb in REFUSED[connection.vendor] if f"events_no_{verb}" not in installed]


def install(connection: BaseDatabaseWrapper) -> None:
    for verb in missing(connection):
        with connection.cursor() as cursor:
            if connection.vendor == "postgresql":
                cursor.execute(REFUSING_FUNCTION)
                cursor.execute(
                    f"CREATE OR REPLACE TRIGGER events_no_{verb} BEFORE {verb} ON {TABLE} "
                    "EXECUTE FUNCTION events_refuse()"
                )
            else:
                when = SQLITE_REPLACE if verb == "replace" else f"{verb} ON {TABLE}"
                cursor.execute(
                    f"CREATE TRIGGER events_no_{verb} BEFORE {when} "
                    f"BEGIN SELECT RAISE(ABORT, '{MESSAGE}'); END"
                )


def _has_log(connection: BaseDatabaseWrapper) -> bool:
    return TABLE in connection.introspection.table_names()


def install_after_migrating(using: str, **_: Any) -> None:
    """SQLite drops a table's triggers whenever a migration rebuilds it, so every migrate ends with this."""
    if _has_log(connections[using]):
        install(connections[using])


def check(*, databases: Sequence[str] | None = None, **_: Any) -> list[CheckMessage]:
    """A warning and not an error, because an error would stop the `migrate` that fixes it."""
    return [
        Warning(
            f"The event log does not refuse {verb.upper()}.", hint="Run `tabletop migrate`.", id="events.W001"
        )
        for alias in databases or ()
        if _has_log(connections[alias])
        for verb in missing(connections[alias])
    ]
