"""Applies results to players' totals and ratings. Only the holder of a game's lock writes them.

A match is rated from its players' previous results. If that changes a rating, the player's next match
becomes pending again. So the figures don't depend on the order in which matches commit or are applied.
"""

import logging
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from heapq import nsmallest
from typing import Any

from django.db import connection, transaction
from django.db.models import Count, Q, QuerySet, Subquery

from games.engine.rating import MIN_OPPONENTS
from games.models import Result, Standing
from games.projections import ratings

logger = logging.getLogger(__name__)

TOTALS = ("won", "lost", "drawn", "left")
FIGURES = ("played", *TOTALS, "matches", "rating", "uncertainty", "opponents", "is_listed")
# Few, because a request that finishes a match waits for the lock.
MATCHES_PER_TRANSACTION = 10
PLAYERS_PER_QUERY = 1000


def lock(game: str) -> None:
    """Until the transaction ends. Never lock a match after it. SQLite has only one writer anyway."""
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [f"standings {game}"])


def pending_games() -> list[str]:
    return list(Result.objects.filter(is_pending=True).values_list("game", flat=True).distinct())


def try_to_apply(game: str, since: datetime | None = None) -> bool:
    """For a request or a sweep, which must go on if this fails or the lock's holder is frozen."""
    try:
        with transaction.atomic():
            if connection.vendor == "postgresql":
                with connection.cursor() as cursor:
                    cursor.execute("SET LOCAL lock_timeout = '1s'")
            return apply_some(game, since)
    except Exception:
        logger.exception("Results could not be applied, and will be tried again.", extra={"game": game})
        return False


@transaction.atomic(savepoint=False)
def apply_some(game: str, since: datetime | None = None) -> bool:
    """Apply the oldest pending matches. Returns whether more may be left."""
    lock(game)
    pending = Result.objects.filter(game=game, is_pending=True).order_by("finished_at", "match")
    if since:
        pending = pending.filter(finished_at__gte=since)
    oldest = Result.objects.filter(match=Subquery(pending.values("match")[:1])).order_by("seat")
    for _ in range(MATCHES_PER_TRANSACTION):
        if not (rows := list(oldest.all())):
            return False
        _apply(game, rows)
    return True


def is_sound(match: str) -> bool:
    """Whether a match's rows are pending, or else are counted and follow from the results before them."""
    return are_sound(list(Result.objects.filter(match=match).order_by("seat")))


def are_sound(rows: Sequence[Result]) -> bool:
    if any(row.is_pending for row in rows):
        return True
    return all(row.is_in_standing for row in rows if row.player) and ratings.are_right(rows)


def make_pending(match: str) -> None:
    Result.objects.filter(match=match).update(is_pending=True)


def withdraw(match: str) -> None:
    """Delete a match's rows, and all that they have added. The caller holds the lock."""
    rows = list(Result.objects.filter(match=match))
    Result.objects.filter(match=match).delete()
    for row in rows:
        if following := ratings.next_match(row):
            make_pending(following)
        if row.player:
            recount(row.player, row.game)


@transaction.atomic
def recount(player: str, game: str) -> None:
    lock(game)
    if figures := expected(player, game):
        _save([Standing(player=player, game=game, **figures)])
    else:
        Standing.objects.filter(player=player, game=game).delete()


def stored(player: str, game: str) -> dict[str, Any] | None:
    found = Standing.objects.filter(player=player, game=game).values(*FIGURES).first()
    return dict(found) if found else None


def expected(player: str, game: str) -> dict[str, Any] | None:
    """The figures of a standing, counted from its results. None if it has none."""
    rows = Result.objects.filter(player=player, game=game, is_in_standing=True)
    counts = rows.aggregate(
        rows=Count("seat"),
        played=Count("seat", filter=Q(is_fork=False)),
        matches=Count("seat", filter=Q(is_rated=True)),
        **{name: Count("seat", filter=Q(is_fork=False, result=name)) for name in TOTALS},
    )
    if not counts.pop("rows"):
        return None
    standing = Standing(**counts)
    if standing.matches:
        skill = ratings.last_skill(ratings.chain_of(player, game))
        standing.rating, standing.uncertainty = skill or (None, None)
        queued = rows.filter(is_rated=True, is_queued=True).values("match")
        others = Result.objects.filter(match__in=queued, is_rated=True).exclude(player=player)
        _meet(standing, others.values_list("player", flat=True).distinct())
    return {name: getattr(standing, name) for name in FIGURES}


def players_and_games(matches: Collection[str] = ()) -> Iterator[tuple[str, str]]:
    """Each player and game with a result or a standing. With `matches`, only those who played in them."""
    results: QuerySet[Any] = Result.objects.filter(player__isnull=False)
    if matches:
        yield from {
            key for match in matches for key in results.filter(match=match).values_list("player", "game")
        }
        return
    page = Q()
    while True:
        players = results.filter(page).order_by("player").values_list("player", flat=True).distinct()
        last = players[PLAYERS_PER_QUERY - 1 : PLAYERS_PER_QUERY].first()
        page &= Q(player__lte=last) if last else Q()
        with_results = results.filter(page).values_list("player", "game")
        yield from with_results.union(Standing.objects.filter(page).values_list("player", "game"))
        if not last:
            return
        page = Q(player__gt=last)


def _apply(game: str, rows: list[Result]) -> None:
    players = [row.player for row in rows if row.player]
    by_player = {player: Standing(player=player, game=game) for player in players}
    by_player |= {each.player: each for each in Standing.objects.filter(game=game, player__in=players)}
    for row, change in zip(rows, ratings.expected_changes(rows), strict=True):
        if row.player and not row.is_in_standing:
            _count(by_player[row.player], row, rows)
        if change != ratings.stored_change(row):
            Result.objects.filter(match=row.match, seat=row.seat).update(**change._asdict())
            if following := ratings.next_match(row):
                make_pending(following)
            elif row.player and row.is_rated:
                standing = by_player[row.player]
                standing.rating, standing.uncertainty = change.rating, change.uncertainty
    _save(by_player.values())
    Result.objects.filter(match=rows[0].match).update(is_pending=False, is_in_standing=True)


def _count(standing: Standing, row: Result, rows: list[Result]) -> None:
    # A fork may start from a position that is already won.
    if row.is_fork:
        return
    standing.played += 1
    if row.result in TOTALS:
        setattr(standing, row.result, getattr(standing, row.result) + 1)
    standing.matches += row.is_rated
    if row.is_rated and row.is_queued:
        _meet(standing, (other.player for other in rows if other is not row))


def _meet(standing: Standing, opponents: Iterable[str | None]) -> None:
    # The lowest ids are kept, so that the order of the matches makes no difference.
    kept = nsmallest(MIN_OPPONENTS, {*standing.opponents.split(), *filter(None, opponents)})
    standing.opponents, standing.is_listed = " ".join(kept), len(kept) == MIN_OPPONENTS


def _save(standings: Iterable[Standing]) -> None:
    Standing.objects.bulk_create(
        standings, update_conflicts=True, unique_fields=["player", "game"], update_fields=FIGURES
    )
