"""When a clock or an idle limit runs out, given that it stands still while the service is down."""

from datetime import datetime, timedelta

from django.conf import settings
from django.db.models import Q
from django.utils import timezone
from django.utils.functional import cached_property

from games.engine.game import AnyGame
from games.engine.scheduling import Due
from games.engine.table import AnyTable, deadline, idle_since
from games.models import Downtime

# A role whose last heartbeat is older than this has been down since that heartbeat.
MAX_SILENCE = timedelta(seconds=2.5)


class Clocks:
    """For limits that began at or after `earliest`. It makes one query at most."""

    def __init__(self, earliest: datetime) -> None:
        self.now, self._earliest = timezone.now(), earliest

    def deadline(self, game: AnyGame, table: AnyTable) -> datetime | None:
        at = deadline(game, table)
        return at and self._extended(table.asked_at, at)

    def claimable_at(self, game: AnyGame, table: AnyTable) -> datetime | None:
        since = idle_since(game, table)
        return since and self.end_of(since, timedelta(seconds=settings.IDLE_SECONDS))

    def due_at(self, due: Due) -> datetime:
        return self._extended(due.since, due.at) if due.since else due.at

    def end_of(self, since: datetime, limit: timedelta) -> datetime:
        return self._extended(since, since + limit)

    def _extended(self, since: datetime, until: datetime) -> datetime:
        # Just after a move there can have been no downtime, so a move costs no query.
        if self.now - since <= MAX_SILENCE and self.now < until:
            return until
        counted_to = since
        for start, end in self._downtimes:
            if start < until and end > counted_to:
                until += end - max(start, counted_to)
                counted_to = end
        return until

    @cached_property
    def _downtimes(self) -> list[tuple[datetime, datetime]]:
        is_ongoing = Q(ended_at__isnull=True, started_at__lt=self.now - MAX_SILENCE)
        rows = Downtime.objects.filter(is_ongoing | Q(ended_at__gt=self._earliest)).order_by("started_at")
        return [(start, end or self.now) for start, end in rows.values_list("started_at", "ended_at")]
