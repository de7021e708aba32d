"""Polls the versions that this process's streams follow, with a few queries for any number of streams."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, NamedTuple

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import F, Lookup, OuterRef, Q, QuerySet, Subquery
from django.utils import timezone

from api.accounts import services as accounts
from api.guests.selectors import open_guests
from api.http.caller import Caller
from api.models import MatchDetails, Message
from api.shares.selectors import live_shares, makers_by_match
from events import sql
from games.models import Match, Member
from games.selectors.matches import has_installed_rules

# A match that began and ended between two polls must still reach its players.
RECENT = timedelta(minutes=1)
# Hand-written, because each move's streams check their tokens again.
WORKING_TOKENS = """
    SELECT CAST(t.id AS text), p.is_staff FROM api_token t JOIN api_player p ON p.id = t.player_id
    WHERE NOT p.is_banned AND {}
"""


def _among(column: str, ids: Collection[str], vendor: str) -> tuple[str, list[Any]]:
    if vendor == "postgresql":
        return f"{column} = ANY(%s::uuid[])", ["{" + ",".join(ids) + "}"]
    return f"{column} IN (SELECT value FROM json_each(%s))", [sql.to_json(list(ids))]


class Among(Lookup):  # type: ignore[type-arg]
    """`IN`, with all the ids in one parameter, so that one short statement serves any number of them."""

    prepare_rhs = False

    def __init__(self, column: str, ids: Collection[str]) -> None:
        super().__init__(F(column), list(ids))

    def as_sql(self, compiler: Any, connection: Any) -> tuple[str, list[Any]]:
        column, _ = self.process_lhs(compiler, connection)
        return _among(column, self.rhs, connection.vendor)


@dataclass
class Watched:
    matches: set[str]
    players: set[str]
    tokens: set[str]
    # Players who were removed from a seat. No row links them to the match, so their renaming sends no notice.
    removed: set[str] = field(default_factory=set)


class VersionPoll(NamedTuple):
    versions: dict[str, int]
    chat: dict[str, int]
    matches_of: dict[str, dict[str, int]]
    staff: dict[str, bool]
    # By match, the revision of its details, if it has any.
    details: dict[str, int]
    # By match, the makers of its shares, if it has any.
    shares: dict[str, dict[str, str]]
    removed_names: dict[str, accounts.Identity]

    def has_renamed(self, names: Mapping[str, accounts.Identity]) -> bool:
        """Whether one of these removed players now has another name or mark, or has been erased."""
        return not names.items() <= self.removed_names.items()


def poll_versions(watched: Watched) -> VersionPoll:
    latest = Message.objects.filter(match=OuterRef("id")).order_by("-revision").values("revision")[:1]
    rows = Match.objects.filter(Among("id", watched.matches)).annotate(chat=Subquery(latest))
    found = list(rows.values_list("id", "version", "chat", _revision("id"))) if watched.matches else []
    current = _current_rows(watched.players)
    revisions = [(row[0], row[3]) for row in found] + [(row[1], row[3]) for row in current]
    return VersionPoll(
        versions={match: version for match, version, _, _ in found},
        chat={match: chat for match, _, chat, _ in found if chat},
        matches_of=_by_player(current),
        staff=_staff(watched.tokens),
        details={match: revision for match, revision in revisions if revision},
        shares=makers_by_match(live_shares().filter(Among("match", watched.matches))) if found else {},
        removed_names=accounts.identities(watched.removed),
    )


def current_matches(players: Collection[str]) -> dict[str, dict[str, int]]:
    """For each player, the versions of the matches that are unfinished or have just changed."""
    return _by_player(_current_rows(players))


def _revision(match_field: str) -> Subquery:
    return Subquery(MatchDetails.objects.filter(match=OuterRef(match_field)).values("revision"))


def _current_rows(players: Collection[str]) -> list[tuple[Any, ...]]:
    is_current = ~Q(status="finished") | Q(updated_at__gte=timezone.now() - RECENT)
    current = Match.objects.filter(is_current, has_installed_rules(), id=OuterRef("match"))
    version = Subquery(current.values("version"))

    def rows(links: QuerySet[Any]) -> QuerySet[Any]:
        own: QuerySet[Any] = links.filter(Among("player", players)).annotate(
            version=version, revision=_revision("match")
        )
        return own.filter(version__gt=0).values_list("player", "match", "version", "revision")

    return list(rows(Member.objects.all()).union(rows(open_guests()), all=True)) if players else []


def _by_player(rows: Iterable[tuple[Any, ...]]) -> dict[str, dict[str, int]]:
    found: dict[str, dict[str, int]] = defaultdict(dict)
    for player, match, version, _ in rows:
        found[player][match] = version
    return found


def valid_callers(callers: Iterable[Caller | None]) -> dict[str, Caller]:
    """By token, the callers whose token still works, with their current staff flag."""
    known = {caller.token: caller for caller in callers if caller}
    return {token: known[token]._replace(is_staff=is_staff) for token, is_staff in _staff(known).items()}


def _staff(tokens: Collection[str]) -> dict[str, bool]:
    """For each token that works, whether its player is staff."""
    if not tokens:
        return {}
    connection = connections[DEFAULT_DB_ALIAS]
    condition, values = _among("t.id", tokens, connection.vendor)
    rows = sql.fetch(connection, WORKING_TOKENS.format(condition), values)
    return {token: bool(is_staff) for token, is_staff in rows}
