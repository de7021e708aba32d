"""Keeps an entry alive while its player is there.

Downtime does not count against an entry, but its player may have gone meanwhile. So after a long outage, or
in a restored backup, an entry keeps its place but is not seated until its player has been seen again.
"""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db.models import QuerySet
from django.utils import timezone

from api.chunking import chunked
from api.models.queue import QueueEntry
from events.availability import skipping_if_unwritable
from games.selectors.clocks import Clocks

LIFETIME = timedelta(seconds=60)
# A client may read its entry every second. Only a read this long after the last record is written.
RENEW_AFTER = timedelta(seconds=10)
# How long a seated entry can be read, and the longest outage that a waiting one outlasts.
RETENTION = timedelta(hours=1)


def waiting() -> QuerySet[QueueEntry]:
    """The waiting entries whose players were seen lately."""
    return QueueEntry.objects.filter(match=None, seen_at__gt=timezone.now() - LIFETIME)


def live_entry_of(player: str) -> QueueEntry | None:
    entry = QueueEntry.objects.filter(player=player).first()
    return entry if entry and ends_at(entry) > timezone.now() else None


def ends_at(entry: QueueEntry, clocks: Clocks | None = None) -> datetime:
    if entry.match:
        return entry.expires_at
    return min(entry.expires_at, (clocks or Clocks(entry.seen_at)).end_of(entry.seen_at, LIFETIME))


def renew(entry: QueueEntry) -> None:
    now = timezone.now()
    if entry.match is None and entry.seen_at <= now - RENEW_AFTER:
        _record([entry.id], now)
        entry.seen_at, entry.expires_at = now, now + RETENTION


def renew_for(players: Collection[str]) -> None:
    """For those whose streams are open."""
    clocks = Clocks(timezone.now() - RETENTION)
    unseen = QueueEntry.objects.filter(match=None, seen_at__lte=clocks.now - RENEW_AFTER)
    ids = [each.id for each in unseen if each.player_id in players and ends_at(each, clocks) > clocks.now]
    for chunk in chunked(ids):
        _record(chunk, clocks.now)


def _record(ids: list[str], now: datetime) -> None:
    with skipping_if_unwritable():
        QueueEntry.objects.filter(id__in=ids, match=None).update(seen_at=now, expires_at=now + RETENTION)
