"""The Celery tasks of matches, and the sweep."""

import logging

from celery import shared_task

from events import availability
from games.services import departures, redactions, results
from games.services.playing import take_due_step
from games.services.rebuilding import rebuild_if_outdated
from games.workers import outbox, wakeups

logger = logging.getLogger(__name__)


@shared_task(name=wakeups.STEP_TASK)
def step(match: str, version: int) -> None:
    try:
        take_due_step(match, version)
    except Exception as error:
        logger.exception(
            "A step failed, and will be tried again.", extra={"match": match, "version": version}
        )
        # An outage is not caused by the match, so the sweep retries at its usual interval.
        if not availability.is_outage(error):
            wakeups.back_off(match, version)


@shared_task(name=wakeups.REBUILD_TASK)
def rebuild(match: str) -> None:
    rebuild_if_outdated(match)


def sweep() -> None:
    """Every worker calls this about once a second."""
    wakeups.wake_overdue()
    outbox.sweep()
    departures.retry_pending()
    redactions.sweep()
    results.sweep()
