"""Starts and stops the parts of a web process other than HTTP, under every server command."""

import logging
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from django.conf import settings

from api.http.gateway.switching import short_switch_interval
from config.database import lifecycle
from config.runtime import workers


@contextmanager
def running() -> Iterator[None]:
    """Migrate and, without Redis, run the workers in threads."""
    lifecycle.prepare()
    with ExitStack() as stack:
        if not settings.REDIS_URL:
            stack.enter_context(short_switch_interval())
            stack.enter_context(workers.embedded())
        yield
    lifecycle.checkpoint()
    # A stock uvicorn ends by raising its stop signal again, which would lose the delayed log lines.
    for handler in logging.getLogger().handlers:
        handler.flush()
