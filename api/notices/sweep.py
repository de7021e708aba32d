"""Finds the notices that are due. They are derived from stored state, so a killed worker loses none."""

import logging
import time
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from api.models.notices import Bookmark
from api.notices import audience, changes, presence, situation, telling
from events import availability
from games.selectors.matches import MatchUnavailable

logger = logging.getLogger(__name__)

MAX_PER_SWEEP = 500
# The same thread wakes the workers for turn clocks, so a backlog of notices must not hold it for long.
MAX_SECONDS = 1.0
RETRY_AFTER = timedelta(minutes=5)


def sweep() -> None:
    if audience.is_empty():
        return
    changes.schedule()
    ends_at = time.monotonic() + MAX_SECONDS
    for match in dict.fromkeys(_due().order_by("due_at").values_list("match", flat=True)[:MAX_PER_SWEEP]):
        try:
            _examine(match)
        except Exception as error:
            if availability.is_outage(error):
                raise
            if not isinstance(error, MatchUnavailable):
                logger.exception("A match's notices failed, and will be tried again.", extra={"match": match})
            _due().filter(match=match).update(due_at=timezone.now() + RETRY_AFTER)
        if time.monotonic() > ends_at:
            return


def _due() -> QuerySet[Bookmark]:
    """A watcher's bookmark stays due until they leave, so that live play costs the sweep no writes."""
    now = timezone.now()
    due = Bookmark.objects.filter(due_at__lte=now, player__is_banned=False)
    return due.exclude(watched_at__gt=now - presence.GRACE)


def _examine(match: str) -> None:
    due = _due().filter(match=match)
    revisions = dict(due.values_list("player", "revision"))
    if not revisions:
        return
    # Read outside the transaction, which on SQLite would hold up moves.
    found = situation.read(match)
    with transaction.atomic():
        for bookmark in due.filter(player__in=audience.lock_available(revisions)):
            # Otherwise another sweep has written it meanwhile, and may have read a later state than this one.
            if bookmark.revision == revisions[bookmark.player_id]:
                telling.tell(found, bookmark)
