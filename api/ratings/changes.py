"""The matches that changed a player's rating, as one reader may see them."""

from base64 import urlsafe_b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from typing import Any

from cryptography.fernet import Fernet, InvalidToken
from django.db import connection, transaction
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.db.models.lookups import Exact
from django.utils.crypto import salted_hmac

from api.http.caller import Caller
from api.http.problems import Invalid
from api.models import MatchDetails
from api.ratings.schemas import RatingChange
from events.chain import timestamp
from games.models import Match, Member, Result
from games.selectors.search import Cursor

# For another reader, a page searches this many results more than it can hold, and then ends.
MAX_SKIPPED = 200

COLUMNS = ("finished_at", "match", "game", "result", "rating_before", "rating", "uncertainty")


def find_changes(
    player: str, game: str | None, reader: Caller | None, cursor: str | None, limit: int
) -> tuple[list[RatingChange], str | None]:
    """One page, newest first, and the cursor of the next."""
    results, end = _results(player, game, _decrypt(cursor) if cursor else None), None
    with _without_sorting():
        if not (reader and (reader.is_staff or reader.player == player)):
            end = _end_of_search(results, limit + MAX_SKIPPED)
            results = results.filter(_readable_by(reader), _down_to(end) if end else Q())
        rows = list(results.values_list(*COLUMNS)[: limit + 1])
    if len(rows) > limit:
        end = rows[limit - 1][:2]
    return [_present(*row) for row in rows[:limit]], _encrypt(end) if end else None


def _results(player: str, game: str | None, before: Cursor | None) -> QuerySet[Result]:
    # SQLite uses the index that has the game only if `is_rated` is compared with a value.
    rated = Q(game=game, is_rated__in=[True]) if game else Q(is_rated=True)
    results = Result.objects.filter(rated, player=player, rating__isnull=False)
    if before:
        at, match = before
        results = results.filter(Q(finished_at__lt=at) | Q(match__lt=match), finished_at__lte=at)
    return results.order_by("-finished_at", "-match")


@contextmanager
def _without_sorting() -> Iterator[None]:
    """PostgreSQL reuses one plan for all players. One that suits a typical player sorts all their results."""
    if connection.vendor != "postgresql":
        yield
        return
    with transaction.atomic(savepoint=False), connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_sort = off")
        yield


def _readable_by(reader: Caller | None) -> Q:
    """Each is a lookup by key. With EXISTS or IN, PostgreSQL may read every public match into a hash."""
    match = OuterRef("match")
    lookups: list[tuple[QuerySet[Any], str, bool]] = [
        (Match.objects.filter(id=match), "is_public", True),
        (MatchDetails.objects.filter(match=match), "is_published", True),
    ]
    if reader:
        lookups.append((Member.objects.filter(match=match, player=reader.player), "is_invited", False))
    return Q(*(Exact(Subquery(rows.values(name)), value) for rows, name, value in lookups), _connector=Q.OR)


def _end_of_search(results: QuerySet[Result], length: int) -> Cursor | None:
    """The last result that this page looks at, or None if no older one follows it."""
    found = list(results.values_list("finished_at", "match")[length - 1 : length + 1])
    return found[0] if len(found) > 1 else None


def _down_to(end: Cursor) -> Q:
    at, match = end
    return Q(Q(finished_at__gt=at) | Q(match__gte=match), finished_at__gte=at)


def _present(
    at: datetime, match: str, game: str, result: str, before: float, after: float, uncertainty: float
) -> RatingChange:
    return RatingChange(
        match=match,
        game=game,
        finished_at=timestamp(at),
        result=result,
        before=before,
        after=after,
        uncertainty=uncertainty,
    )


def _cipher() -> Fernet:
    """A cursor is encrypted, because it may hold the id and the time of a private match."""
    return Fernet(urlsafe_b64encode(salted_hmac("rating changes", "cursor", algorithm="sha256").digest()))


def _encrypt(cursor: Cursor) -> str:
    at, match = cursor
    return _cipher().encrypt(f"{at.isoformat(timespec='microseconds')} {match}".encode()).decode()


def _decrypt(text: str) -> Cursor:
    try:
        at, match = _cipher().decrypt(text.encode()).decode().split()
    except InvalidToken:
        raise Invalid(("cursor", "Use the cursor as `next` gave it.")) from None
    return datetime.fromisoformat(at), match
