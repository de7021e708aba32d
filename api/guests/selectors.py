"""Finds the open invitations by id. They are not in the log, and they hold no seat."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime
from typing import NamedTuple

from django.db.models import Exists, OuterRef, Q, QuerySet

from api.models import Guest
from games import catalog
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.models import Match


class OpenInvitation(NamedTuple):
    inviter: str
    created_at: datetime
    has_declined: bool


def takes_guests(game: AnyGame, table: AnyTable) -> bool:
    """Invitations end when this becomes false, so starting or ending a match writes nothing for them."""
    return table.status == "lobby" or (table.status == "active" and game.cooperative)


def match_takes_guests() -> Exists:
    """`takes_guests`, as a condition on Guest."""
    cooperative = {game.id for game in catalog.all_versions() if game.cooperative}
    is_open = Q(status="lobby") | Q(status="active", game__in=cooperative)
    return Exists(Match.objects.filter(is_open, id=OuterRef("match")))


def open_guests() -> QuerySet[Guest]:
    return Guest.objects.filter(match_takes_guests(), status="open")


def invites(player: str | None) -> Q:
    """A condition on `games.models.Match`."""
    return Q(id__in=open_guests().filter(player=player).values("match") if player else [])


def invitations_of(tables: Collection[AnyTable]) -> dict[str, dict[str, OpenInvitation]]:
    """By match, and then by guest. The caller checks `takes_guests`.

    A guest who has joined since a table was read is still its guest. Otherwise they could not read it.
    """
    versions = {table.id: table.version for table in tables}
    rows = Guest.objects.filter(match__in=versions, status__in=("open", "joined"))
    found: dict[str, dict[str, OpenInvitation]] = defaultdict(dict)
    for row in rows:
        if row.joined_version is None or row.joined_version > versions[row.match]:
            found[row.match][row.player_id] = OpenInvitation(row.inviter_id, row.created_at, row.has_declined)
    return found
