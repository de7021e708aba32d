"""Tells a database outage from a bug, and finds out whether the store can be written."""

import secrets
import time
from dataclasses import dataclass

from django.db import Error, InterfaceError, OperationalError, transaction

from events.fields import new_id
from events.models import Receipt

# PostgreSQL's SQLSTATEs: a read-only transaction, a missing privilege, and a full disk.
UNWRITABLE_STATES = {"25006", "42501", "53100"}
IDLE_IN_TRANSACTION_TIMEOUT = "25P03"
UNWRITABLE_SQLITE = ("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY")

# On a nearly full disk the small write of a probe can succeed while moves fail, so a failure is remembered.
FAILURE_MEMORY_SECONDS = 5
# Anyone can ask for a probe, and each write costs an fsync.
SUCCESS_MEMORY_SECONDS = 1


@dataclass
class _Memory:
    is_writable: bool = True
    until: float = 0

    def keep(self, is_writable: bool) -> None:
        self.is_writable = is_writable
        self.until = time.monotonic() + (SUCCESS_MEMORY_SECONDS if is_writable else FAILURE_MEMORY_SECONDS)


_memory = _Memory()


def is_outage(error: BaseException) -> bool:
    if isinstance(error, OperationalError | InterfaceError):
        return True
    return is_unwritable(error) or getattr(error.__cause__, "sqlstate", None) == IDLE_IN_TRANSACTION_TIMEOUT


def is_unwritable(error: BaseException) -> bool:
    state, name = getattr(error.__cause__, "sqlstate", None), getattr(error.__cause__, "sqlite_errorname", "")
    return state in UNWRITABLE_STATES or name.startswith(UNWRITABLE_SQLITE)


def note_failed_write() -> None:
    _memory.keep(False)


def is_writable() -> bool:
    """Commits a write that leaves nothing behind, unless the answer is known from a moment ago."""
    if time.monotonic() < _memory.until:
        return _memory.is_writable
    try:
        with transaction.atomic():
            Receipt.objects.create(
                id=secrets.token_bytes(32), fingerprint=b"", match=new_id(), after_version=0, last_version=0
            ).delete()
    except Error:
        return False
    # A move may have failed meanwhile.
    if time.monotonic() >= _memory.until:
        _memory.keep(True)
    return _memory.is_writable
