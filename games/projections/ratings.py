"""Each player's rated results form a chain, in the order of finishing time and then match id."""

from collections.abc import Sequence
from math import isclose
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.rating import NEWCOMER, TOLERANCE, Skill, rate
from games.models import Result


class RatingChange(NamedTuple):
    """The columns of a result that follow from earlier matches."""

    rating_before: float | None = None
    uncertainty_before: float | None = None
    rating: float | None = None
    uncertainty: float | None = None


def stored_change(row: Result) -> RatingChange:
    return RatingChange(row.rating_before, row.uncertainty_before, row.rating, row.uncertainty)


def expected_changes(rows: Sequence[Result]) -> list[RatingChange]:
    """For the rows of one match, given each player's previous result."""
    rated = [row for row in rows if row.is_rated]
    before = [_skill_before(row) for row in rated]
    after = rate(before, [row.place for row in rated]) if len(rated) > 1 else before
    changes = {row.seat: RatingChange(*old, *new) for row, old, new in zip(rated, before, after, strict=True)}
    return [changes.get(row.seat, RatingChange()) for row in rows]


def are_right(rows: Sequence[Result]) -> bool:
    pairs = zip(map(stored_change, rows), expected_changes(rows), strict=True)
    return all(all(map(_agree, found, expected)) for found, expected in pairs)


def chain_of(player: str | None, game: str) -> QuerySet[Result]:
    """The results that have been applied to the player's rating, oldest first."""
    rows = Result.objects.filter(player=player, game=game, is_rated=True)
    return rows.filter(rating__isnull=False, uncertainty__isnull=False).order_by("finished_at", "match")


def last_skill(chain: QuerySet[Result]) -> Skill | None:
    found = chain.values_list(*Skill._fields).last()
    return Skill(*found) if found else None


def next_match(row: Result) -> str | None:
    later = chain_of(row.player, row.game).filter(finished_at__gte=row.finished_at)
    later = later.exclude(finished_at=row.finished_at, match__lte=row.match)
    return later.values_list("match", flat=True).first()


def _skill_before(row: Result) -> Skill:
    earlier = chain_of(row.player, row.game).filter(finished_at__lte=row.finished_at)
    return last_skill(earlier.exclude(finished_at=row.finished_at, match__gte=row.match)) or NEWCOMER


def _agree(found: float | None, expected: float | None) -> bool:
    if found is None or expected is None:
        return found is expected
    return isclose(found, expected, rel_tol=0, abs_tol=TOLERANCE)
