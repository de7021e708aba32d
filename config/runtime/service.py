"""Starts and stops the parts of a web process other than HTTP, under every server command."""

import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

from django.conf import settings

from config.database import lifecycle
from config.runtime import workers

# A thread that computes keeps the GIL for this long each time that a move releases it. The default is 5 ms.
SWITCH_INTERVAL_SECONDS = 0.001


@contextmanager
def running() -> Iterator[None]:
    """Migrate and, without Redis, run the workers in threads."""
    lifecycle.prepare()
    sys.setswitchinterval(SWITCH_INTERVAL_SECONDS)
    with nullcontext() if settings.REDIS_URL else workers.embedded():
        yield
    lifecycle.checkpoint()
    # A stock uvicorn ends by raising its stop signal again, which would lose the delayed log lines.
    for handler in logging.getLogger().handlers:
        handler.flush()
