"""The API's part of the sweep, which every worker runs about once a second."""

import time

from django.apps import apps
from django.db.models import QuerySet
from django.utils import timezone

from api.guests import ending as guests
from api.models.expiring import Expiring
from api.notices import sweep as notices
from api.queue import seating as queue

PRUNE_EVERY_SECONDS = 60

_next_pruning = 0.0


def sweep() -> None:
    global _next_pruning
    queue.sweep()
    notices.sweep()
    if time.monotonic() >= _next_pruning:
        _next_pruning = time.monotonic() + PRUNE_EVERY_SECONDS
        prune()


def prune() -> None:
    guests.prune()
    for model in apps.get_app_config("api").get_models():
        if issubclass(model, Expiring):
            expired = QuerySet[Expiring](model).filter(expires_at__lte=timezone.now())
            # Even a DELETE that finds nothing takes SQLite's write lock.
            if expired.exists():
                expired.delete()
