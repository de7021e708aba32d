"""Lists and searches of matches."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, NamedTuple

from django.db.models import Q, QuerySet

from games.models import Match, Member
from games.selectors.matches import LoadedMatch, SnapshotRow, from_available_rows, has_installed_rules

IDS_PER_QUERY = 500

Order = Literal["updated", "created"]
# The time by which matches are ordered, and a match's id.
Cursor = tuple[datetime, str]


class Reader(NamedTuple):
    """Who is looking."""

    player: str | None
    is_staff: bool
    # Selects the private matches that were published later. The API keeps that record.
    is_published: Q
    # Selects the matches to which the player is invited by id. The API keeps that record too.
    is_guest: Q


@dataclass(frozen=True)
class Search:
    """A filter that is None accepts every match."""

    game: str | None = None
    status: str | None = None
    mine: bool | None = None
    my_turn: bool | None = None
    joinable: bool | None = None
    invited: bool | None = None
    player: str | None = None
    # The first and the last moment of creation.
    since: datetime | None = None
    until: datetime | None = None
    order: Order = "updated"
    # The last match of the previous page.
    before: Cursor | None = None
    # A plain list leaves out what the reader may read only as staff or by an invitation.
    is_plain_list: bool = False


class Page(NamedTuple):
    matches: list[LoadedMatch]
    next: Cursor | None


def unfinished_matches_of(player: str, with_invitations: bool = False) -> QuerySet[Match]:
    """The matches that the player hosts or still plays."""
    playing = Member.objects.filter(
        player=player, has_resigned=False, is_invited__in={False, with_invitations}
    )
    return Match.objects.filter(id__in=playing.values("match")).exclude(status="finished")


def find_matches(reader: Reader, search: Search, limit: int) -> Page:
    """One page, newest first, without the matches that this build can't load."""
    rows, cursor = _page(queries(reader, search), has_installed_rules(), search, SnapshotRow._fields, limit)
    return Page(from_available_rows(SnapshotRow(*row) for row in rows), cursor)


def find_ids(reader: Reader, search: Search) -> Iterator[str]:
    """Every match that is found, last created first, even if this build can't load it.

    No query stays open between two ids, so the caller may pause, or go on in another thread.
    """
    search = replace(search, order="created")
    while True:
        rows, cursor = _page(queries(reader, search), Q(), search, ["id"], IDS_PER_QUERY)
        yield from (id for (id,) in rows)
        if cursor is None:
            return
        search = replace(search, before=cursor)


def queries(reader: Reader, search: Search) -> list[QuerySet[Match]]:
    """Sorted queries that together find the matches. Each uses an index, which one query with OR can't."""
    found = Match.objects.filter(*_filters(search), *_own_filters(reader, search))
    return [
        found.filter(source).order_by(f"-{search.order}_at", "-id") for source in _sources(reader, search)
    ]


def _page(
    sources: Iterable[QuerySet[Match]], condition: Q, search: Search, columns: Sequence[str], limit: int
) -> tuple[list[Sequence[Any]], Cursor | None]:
    """The first of the columns must be the id."""
    rows = {
        (at, row[0]): row
        for source in sources
        for at, *row in source.filter(condition).values_list(f"{search.order}_at", *columns)[: limit + 1]
    }
    cursors = sorted(rows, reverse=True)
    # A match that changed between two of the queries may have two cursors.
    once = {cursor[1]: rows[cursor] for cursor in cursors[:limit]}
    return list(once.values()), cursors[limit - 1] if len(cursors) > limit else None


def _sources(reader: Reader, search: Search) -> list[Q]:
    if reader.is_staff and not search.is_plain_list:
        return [Q()]
    role = {"is_invited": bool(search.invited)} if search.is_plain_list else {}
    sources = [_has_row(reader.player, **role)] if reader.player else []
    if reader.player and (search.invited or not search.is_plain_list):
        sources.append(reader.is_guest)
    if not (search.mine or search.my_turn or search.invited):
        sources.append(Q(is_public=True))
        if search.status in (None, "finished") and not search.joinable:
            sources.append(reader.is_published)
    return sources


def _has_row(player: str | None, **role: bool) -> Q:
    return Q(id__in=Member.objects.filter(player=player, **role).values("match") if player else [])


def _filters(search: Search) -> Iterable[Q]:
    values = {
        "game": search.game,
        "status": search.status,
        "created_at__gte": search.since,
        "created_at__lte": search.until,
    }
    yield Q(**{lookup: value for lookup, value in values.items() if value})
    if search.player:
        yield _has_row(search.player, is_invited=False)
    if search.before:
        column, (at, match) = f"{search.order}_at", search.before
        yield Q((f"{column}__lte", at)) & ~Q((column, at), id__gte=match)


def _own_filters(reader: Reader, search: Search) -> Iterable[Q]:
    player = reader.player
    is_invited = _has_row(player, is_invited=True) | reader.is_guest
    if search.my_turn is not None and player:
        is_awaited = Q(awaited__contains=player)
        yield is_awaited if search.my_turn else ~is_awaited
    if search.my_turn:
        # This lets the index of members find them for staff too.
        yield _has_row(player)
    if search.joinable is not None:
        joinable = Q(has_room=True) & ~_has_row(player) | is_invited
        yield joinable if search.joinable else ~joinable
    is_mine = _has_row(player, is_invited=False)
    for is_wanted, has_role in ((search.mine, is_mine), (search.invited, is_invited)):
        if is_wanted is not None:
            yield has_role if is_wanted else ~has_role
