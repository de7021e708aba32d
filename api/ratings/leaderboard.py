"""A game's best players. A cursor carries its rank, so no page counts the rows before it."""

import math
from typing import Any, NamedTuple
from uuid import UUID

from django.db.models import OuterRef, Q, QuerySet, Subquery

from api.http.problems import Invalid
from api.models import Player
from api.ratings.schemas import LeaderboardEntry, PublicPlayer
from games.models import Standing

MAX_RANK = 2**31


class Cursor(NamedTuple):
    """The last entry of the previous page."""

    rank: int
    rating: float
    player: str


def find_entries(game: str, cursor: str | None, limit: int) -> tuple[list[LeaderboardEntry], str | None]:
    """One page, and the cursor of the next."""
    after = _parse(cursor) if cursor else None
    rows = list(_rows(game, after)[: limit + 1])
    entries = [
        LeaderboardEntry(
            rank=rank,
            player=PublicPlayer(id=player, name=name, is_bot=is_bot),
            rating=rating,
            uncertainty=uncertainty,
            matches=matches,
        )
        for rank, (player, name, is_bot, rating, uncertainty, matches) in enumerate(
            rows[:limit], after.rank + 1 if after else 1
        )
    ]
    return entries, _cursor_of(entries[-1]) if len(rows) > limit else None


def _rows(game: str, after: Cursor | None) -> QuerySet[Any, Any]:
    """Standings follow from the log, so those of erased and banned players are stored, and skipped here."""
    player = Player.objects.filter(id=OuterRef("player"), is_banned=False)
    rows = Standing.objects.filter(game=game, is_listed=True)
    if after:
        rows = rows.filter(Q(rating__lt=after.rating) | Q(player__gt=after.player), rating__lte=after.rating)
    return (
        rows.annotate(name=Subquery(player.values("name")), is_bot=Subquery(player.values("is_bot")))
        .filter(name__isnull=False)
        .order_by("-rating", "player")
        .values_list("player", "name", "is_bot", "rating", "uncertainty", "matches")
    )


def _cursor_of(entry: LeaderboardEntry) -> str:
    return f"{entry['rank']}_{entry['rating']}_{entry['player']['id']}"


def _parse(text: str) -> Cursor:
    try:
        rank, rating, player = text.split("_")
        cursor = Cursor(int(rank), float(rating), str(UUID(player)))
        if 0 < cursor.rank < MAX_RANK and math.isfinite(cursor.rating):
            return cursor
    except ValueError:
        pass
    raise Invalid(("cursor", "Use the cursor as `next` gave it."))
