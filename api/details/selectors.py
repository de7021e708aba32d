"""A match's title and description, and who agrees to publish it. None of this is in the log."""

from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

from django.db.models import Q

from api.models import MatchDetails


class Details(NamedTuple):
    title: str | None = None
    description: str | None = None
    is_published: bool = False
    # Empty unless there is a request to publish, or the match is published.
    agreed: frozenset[str] = frozenset()
    withdrawn: frozenset[str] = frozenset()
    revision: int = 0


NO_DETAILS = Details()


def from_columns(columns: Sequence[Any]) -> Details:
    """The columns have the names and the order of the fields of Details."""
    title, description, is_published, agreed, withdrawn, revision = columns
    people = frozenset(agreed.split()), frozenset(withdrawn.split())
    return Details(title or None, description or None, bool(is_published), *people, revision)


def details_of(matches: Collection[str]) -> dict[str, Details]:
    rows = MatchDetails.objects.filter(match__in=matches).values_list("match", *Details._fields)
    return {row[0]: from_columns(row[1:]) for row in rows}


def is_published() -> Q:
    """A condition on `games.models.Match`."""
    return Q(id__in=MatchDetails.objects.filter(is_published=True).values("match"))
