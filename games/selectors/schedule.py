"""The matches that have an automatic action ahead: a bot move, an automaton step or a timeout."""

from datetime import datetime

from django.db.models import F, QuerySet

from games.models import Match
from games.selectors.matches import has_installed_rules


def scheduled() -> QuerySet[Match]:
    return Match.objects.filter(has_installed_rules(), due_at__isnull=False)


def count_failing_steps() -> int:
    return scheduled().filter(failed_version=F("version")).count()


def oldest_due() -> datetime | None:
    return scheduled().order_by("due_at").values_list("due_at", flat=True).first()
