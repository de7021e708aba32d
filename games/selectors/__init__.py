"""All that reads matches."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from django.db.models import F, Min, Q, QuerySet

from events import store
from events.chain import Entry
from games import projections
from games.engine.replay import by_command, replay
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match, Member
from games.projections import LoadedMatch, no_such_match, snapshots

SNAPSHOT = ("game", "rules", "stamp", "snapshot")


def unpack(match: str, game: str, rules: int, stamp: str, snapshot: bytes) -> LoadedMatch:
    """The table in a snapshot. An outdated snapshot is rebuilt."""
    found = snapshots.rules_of(game, rules)
    if stamp != snapshots.stamp(found):
        return projections.rebuild(match)
    return LoadedMatch(found, snapshots.decode(found, snapshot))


def load(match: str, lock: bool = False) -> LoadedMatch:
    """With `lock`, other writers of the match wait until this transaction ends."""
    rows = Match.objects.select_for_update() if lock else Match.objects.all()
    for row in rows.filter(id=match).values_list(*SNAPSHOT):
        return unpack(match, *row)
    raise no_such_match()


def log_until(now: AnyTable, version: int) -> Iterator[Entry]:
    """The log up to a version, rounded down to the end of a command. The first command always counts."""
    if not 1 <= version <= now.version:
        raise Refusal("not_found", f"This match has versions 1 to {now.version}.")
    commands = by_command(store.read(now.id, until=now.version))
    yield from next(commands)
    for entries in takewhile(lambda entries: entries[-1].version <= version, commands):
        yield from entries


def table_at(now: LoadedMatch, version: int) -> AnyTable:
    return now.table if version == now.table.version else replay(now.game, log_until(now.table, version))


def matches_of(player: str) -> QuerySet[Match]:
    return Match.objects.filter(id__in=Member.objects.filter(player=player).values("match"))


def unfinished_matches_of(player: str) -> QuerySet[Match]:
    """Those that the player hosts or still plays."""
    playing = Member.objects.filter(player=player, has_resigned=False)
    return Match.objects.filter(id__in=playing.values("match")).exclude(status="finished")


def unpack_all(rows: QuerySet[Match]) -> list[LoadedMatch]:
    return [unpack(*row) for row in rows.values_list("id", *SNAPSHOT)]


@dataclass(frozen=True)
class Search:
    """A filter that is None lets every match through."""

    game: str | None = None
    status: str | None = None
    mine: bool | None = None
    my_turn: bool | None = None
    joinable: bool | None = None
    # The time and id of the last match of the page before.
    before: tuple[datetime, str] | None = None


def find_matches(player: str | None, search: Search, limit: int) -> list[LoadedMatch]:
    """The player's matches and the public ones, last changed first.

    They are two queries, since each can then use an index and neither grows with the store.
    """
    sources = []
    if player and search.mine is not False:
        sources.append(matches_of(player))
    if not search.mine and not search.my_turn:
        sources.append(Match.objects.filter(~_is_mine(player), is_public=True))
    conditions = list(_conditions(player, search))
    found = {
        loaded.table.id: loaded
        for source in sources
        for loaded in unpack_all(source.filter(*conditions).order_by("-updated_at", "-id")[:limit])
    }
    return sorted(found.values(), key=lambda each: (each.table.at, each.table.id), reverse=True)[:limit]


def _is_mine(player: str | None) -> Q:
    return Q(id__in=Member.objects.filter(player=player).values("match") if player else [])


def _conditions(player: str | None, search: Search) -> Iterable[Q]:
    if search.game:
        yield Q(game=search.game)
    if search.status:
        yield Q(status=search.status)
    if search.my_turn is not None and player:
        yield Q(awaited__contains=player, _negated=not search.my_turn)
    if search.joinable is not None:
        joinable = Q(has_room=True) & ~_is_mine(player)
        yield joinable if search.joinable else ~joinable
    if search.before:
        at, match = search.before
        yield Q(updated_at__lte=at) & ~Q(updated_at=at, id__gte=match)


def count_failing_steps() -> int:
    return Match.objects.filter(due_at__isnull=False, failed_version=F("version")).count()


def oldest_due() -> datetime | None:
    oldest: datetime | None = Match.objects.filter(due_at__isnull=False).aggregate(at=Min("due_at"))["at"]
    return oldest
