"""Lists of matches."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import Q, QuerySet

from games.models import Match, Member
from games.selectors.matches import LoadedMatch, SnapshotRow, from_available_rows, has_installed_rules

# The time of a match's last change, and its id.
Cursor = tuple[datetime, str]


@dataclass(frozen=True)
class Search:
    """A filter that is None accepts every match."""

    game: str | None = None
    status: str | None = None
    mine: bool | None = None
    my_turn: bool | None = None
    joinable: bool | None = None
    invited: bool | None = None
    # The last match of the previous page.
    before: Cursor | None = None


class Page(NamedTuple):
    matches: list[LoadedMatch]
    next: Cursor | None


def unfinished_matches_of(player: str, with_invitations: bool = False) -> QuerySet[Match]:
    """The matches that the player hosts or still plays."""
    playing = Member.objects.filter(
        player=player, has_resigned=False, is_invited__in={False, with_invitations}
    )
    return Match.objects.filter(id__in=playing.values("match")).exclude(status="finished")


def find_matches(player: str | None, search: Search, limit: int, is_published: Q) -> Page:
    """The player's matches, the public ones and those that were published later, last changed first.

    Private matches that the player is only invited to are listed on request. The sources are separate
    queries, since each can then use an index and none reads every match.
    """
    sources = []
    is_mine = _has_row(player, is_invited=False)
    if player:
        sources.append(_has_row(player, is_invited=True) if search.invited else is_mine)
    if not (search.mine or search.my_turn or search.invited):
        sources.append(Q(is_public=True) & ~is_mine)
        if search.status in (None, "finished") and not search.joinable:
            sources.append(is_published & ~is_mine)
    newest = Match.objects.filter(*_conditions(player, search)).order_by("-updated_at", "-id")
    rows = {
        (at, row[0]): SnapshotRow(*row)
        for source in sources
        for at, *row in newest.filter(source).values_list("updated_at", *SnapshotRow._fields)[: limit + 1]
    }
    cursors = sorted(rows, reverse=True)
    matches = from_available_rows({rows[cursor].id: rows[cursor] for cursor in cursors[:limit]}.values())
    return Page(matches, cursors[limit - 1] if len(cursors) > limit else None)


def _has_row(player: str | None, **role: bool) -> Q:
    return Q(id__in=Member.objects.filter(player=player, **role).values("match") if player else [])


def _conditions(player: str | None, search: Search) -> Iterable[Q]:
    yield has_installed_rules()
    if search.game:
        yield Q(game=search.game)
    if search.status:
        yield Q(status=search.status)
    if search.my_turn is not None and player:
        is_awaited = Q(awaited__contains=player)
        yield is_awaited if search.my_turn else ~is_awaited
    if search.joinable is not None:
        joinable = Q(has_room=True) & ~_has_row(player) | _has_row(player, is_invited=True)
        yield joinable if search.joinable else ~joinable
    for is_wanted, is_invited in ((search.mine, False), (search.invited, True)):
        if is_wanted is not None:
            has_role = _has_row(player, is_invited=is_invited)
            yield has_role if is_wanted else ~has_role
    if search.before:
        at, match = search.before
        yield Q(updated_at__lte=at) & ~Q(updated_at=at, id__gte=match)
