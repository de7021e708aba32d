"""Writes many bookmarks in one statement."""

from collections.abc import Mapping
from datetime import datetime, timedelta
from typing import Literal

from django.db import transaction
from django.utils import timezone

from api.models.notices import Bookmark
from api.notices import audience

# A player and a match.
Pair = tuple[str, str]

# Counted from the last write. It is longer than any clock that a bookmark may wait for.
LIFETIME = timedelta(days=400)


def set_times(field: Literal["due_at", "watched_at"], times: Mapping[Pair, datetime]) -> set[Pair]:
    """Creates the bookmarks that are missing. Returns the pairs whose player could not be locked."""
    if not times:
        return set()
    expires_at = timezone.now() + LIFETIME
    with transaction.atomic():
        locked = audience.lock_available({player for player, _ in times})
        rows = [
            Bookmark(player_id=player, match=match, expires_at=expires_at, **{field: at})
            for (player, match), at in times.items()
            if player in locked
        ]
        Bookmark.objects.bulk_create(
            rows,
            update_conflicts=True,
            update_fields=[field, "expires_at"],
            unique_fields=["player", "match"],
        )
    return {pair for pair in times if pair[0] not in locked}
