"""Records that a web process or a worker is running, and the gaps in which none was."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, Sum, Value
from django.db.models.functions import Greatest
from django.utils import timezone

from games.models import Downtime
from games.selectors.clocks import MAX_SILENCE

WEB, WORKER = "web", "worker"
# Longer than any turn clock or idle limit.
RETENTION = timedelta(days=366)


def beat(roles: Collection[str]) -> None:
    """One statement, unless there was a gap. Any number of processes may call it at once."""
    now = timezone.now()
    last = Downtime.objects.filter(role__in=roles, ended_at__isnull=True)
    recent = last.filter(started_at__gte=now - MAX_SILENCE)
    if recent.update(started_at=Greatest("started_at", Value(now))) == len(roles):
        return
    # If another process records the gap first, the update finds no row and the insert is ignored.
    with transaction.atomic():
        last.filter(started_at__lt=now - MAX_SILENCE).update(ended_at=now)
        new_rows = [Downtime(role=role, started_at=now) for role in roles]
        Downtime.objects.bulk_create(new_rows, ignore_conflicts=True)
    _prune(now)


def _prune(now: datetime) -> None:
    """Downtime does not count towards a gap's age, because it has extended the limits too."""
    total = Downtime.objects.aggregate(total=Sum(F("ended_at") - F("started_at")))["total"]
    if total:
        Downtime.objects.filter(ended_at__lt=now - RETENTION - total).delete()
