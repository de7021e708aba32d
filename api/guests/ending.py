"""Ends invitations by id. Locks are taken in this order: the players, the match, the guests."""

from collections.abc import Collection
from typing import Any

from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver

from api.details.services import refresh_streams
from api.guests.selectors import match_takes_guests
from api.models import Guest
from games.engine.seating_rules import require_host
from games.engine.table import AnyTable
from games.projections.members import members_left
from games.selectors.matches import load

# The statuses that the host sees.
LISTED = ("open", "declined")


@transaction.atomic
def decline(match: str, player: str) -> None:
    load(match, lock=True)
    _change(Guest.objects.filter(match=match, player=player, status="open"), "declined", has_declined=True)


@transaction.atomic
def withdraw(match: str, host: str, player: str) -> None:
    require_host(load(match, lock=True).table, host, "withdraw an invitation")
    _change(Guest.objects.filter(match=match, player=player, status__in=LISTED), "ended")


def record_join(table: AnyTable, player: str) -> None:
    """Call it in the transaction that seats the player, so that leaving again revives no invitation."""
    rows = Guest.objects.filter(match=table.id, player=player, status__in=LISTED)
    rows.update(status="joined", joined_version=table.version)


def end_all_of(player: str) -> None:
    """Ends the invitations to the player and those by them. Call it with the player locked."""
    _change(Guest.objects.filter(Q(player=player) | Q(inviter=player), status__in=LISTED), "ended")


@receiver(members_left)
def _end_with_membership(match: str, players: Collection[str], **_: Any) -> None:
    """Otherwise a former host who is removed could come back as one of their guests."""
    _change(Guest.objects.filter(match=match, inviter__in=players, status__in=LISTED), "ended")


def prune() -> None:
    obsolete = Guest.objects.filter(~match_takes_guests())
    # Even a DELETE that finds nothing takes SQLite's write lock.
    if obsolete.exists():
        obsolete.delete()


def _change(rows: QuerySet[Guest], status: str, **fields: bool) -> None:
    """Streams are told in a transaction of its own, so that its locks can't deadlock with an erasure's."""
    if matches := set(rows.values_list("match", flat=True)):
        rows.update(status=status, **fields)
        transaction.on_commit(lambda: refresh_streams(matches), robust=True)
