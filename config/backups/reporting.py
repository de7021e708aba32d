"""The final messages of `backup` and `restore`. A failure is one line, and never a traceback."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TextIO

from django.core.management.base import OutputWrapper
from django.db import DatabaseError, OperationalError

# Errors whose text does not name their likely cause.
HINTS = {
    # SQLite, at a quota, at a limit on file size and on some full disks.
    "disk I/O error": ". The disk may be full, or a limit on file size reached.",
    # psycopg, when libpq can't allocate a row and adds an error to the result.
    "results from command 'FETCH": ". This process probably ran out of memory.",
}


@contextmanager
def database_errors() -> Iterator[None]:
    """Turns any database error into an OperationalError, which `tabletop` prints in one line."""
    try:
        yield
    except DatabaseError as error:
        cause = first_failure(error)
        if not isinstance(cause, DatabaseError):
            raise cause from None
        reason = str(cause).strip().partition("\n")[0]
        hint = next((hint for text, hint in HINTS.items() if text in reason), "")
        raise OperationalError(reason + hint) from error


def first_failure(error: DatabaseError) -> Exception:
    """Cleaning up after a failed statement often fails too, with an error that hides the cause."""
    first: Exception = error
    earlier = error.__context__
    while earlier:
        if isinstance(earlier, DatabaseError | MemoryError | SystemError):
            first = earlier
        earlier = earlier.__context__
    return first


def report_success(message: str, stream: TextIO | OutputWrapper | None) -> None:
    """The work is done, so a report that can't be written does not make the command fail.

    `stream` is None if the process started with it closed.
    """
    try:
        if stream:
            stream.write(f"{message}\n")
            stream.flush()
    except OSError as error:
        with suppress(OSError):
            print(f"tabletop: finished, but can't print the report: {error.strerror}.", file=sys.stderr)
