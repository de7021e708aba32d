"""Keeps a thread that computes from delaying moves.

Such a thread keeps the GIL for one switch interval each time that a move releases it. A short interval
costs CPU even when only moves run, so it applies only while other work does.
"""

import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

DEFAULT_SECONDS = sys.getswitchinterval()
SHORT_SECONDS = 0.001

_lock = threading.Lock()
_users = 0


@contextmanager
def short_switch_interval() -> Iterator[None]:
    """The interval is short while any thread is inside this block."""
    _count_users(+1)
    try:
        yield
    finally:
        _count_users(-1)


def _count_users(change: int) -> None:
    global _users
    with _lock:
        _users += change
        sys.setswitchinterval(SHORT_SECONDS if _users else DEFAULT_SECONDS)
