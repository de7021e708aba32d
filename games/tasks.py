"""What Celery workers run."""

from celery import shared_task

from games import wakeups, webhooks
from games.services.playing import take_due_step


@shared_task(name=wakeups.STEP_TASK)
def step(match: str, version: int) -> None:
    take_due_step(match, version)


def sweep() -> None:
    """Every worker calls this about once a second."""
    wakeups.wake_overdue()
    webhooks.sweep()
