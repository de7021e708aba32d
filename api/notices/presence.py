"""Records who is watching a match, where the sweep of any process can see it."""

from collections.abc import Mapping
from datetime import datetime, timedelta

from django.db.models import Q
from django.utils import timezone

from api.chunking import chunked
from api.models.notices import Bookmark
from api.notices import audience, bookmarks
from api.notices.bookmarks import Pair
from events.availability import skipping_if_unwritable

# A web process records its open streams this often.
RENEW_SECONDS = 5.0
# A player counts as watching for this long after the last record. It covers one missed renewal.
GRACE = timedelta(seconds=12)


def record(watched_at: Mapping[Pair, datetime]) -> set[Pair]:
    """Only members and guests whom a notice can reach are recorded. Returns the pairs to try again."""
    if audience.is_empty():
        return set()
    skipped: set[Pair] = set()
    for chunk in chunked(watched_at):
        players = audience.reachable().filter(id__in={player for player, _ in chunk})
        pairs = audience.pairs_in({match for _, match in chunk}, Q(player__in=players.values("id")))
        wanted = set(pairs).intersection(chunk)
        skipped |= bookmarks.set_times("watched_at", {pair: watched_at[pair] for pair in wanted})
    return skipped


def record_reading(player: str, match: str, posted_at: datetime) -> None:
    """A finished match has no stream, so reading its talk counts as watching. A repeat writes nothing."""
    if not Bookmark.objects.filter(player=player, match=match, watched_at__gt=posted_at).exists():
        with skipping_if_unwritable():
            record({(player, match): timezone.now()})
