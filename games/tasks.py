"""What Celery workers run."""

import logging
from contextlib import suppress

from celery import shared_task
from django.db import Error

from games import wakeups, webhooks
from games.services.playing import take_due_step

logger = logging.getLogger(__name__)


@shared_task(name=wakeups.STEP_TASK)
def step(match: str, version: int) -> None:
    try:
        take_due_step(match, version)
    except Exception:
        logger.exception(
            "A step failed, and will be tried again.", extra={"match": match, "version": version}
        )
        # While the database is out, the sweep's usual pace applies.
        with suppress(Error):
            wakeups.back_off(match, version)


def sweep() -> None:
    """Every worker calls this about once a second."""
    wakeups.wake_overdue()
    webhooks.sweep()
