"""Finds the players whom a notice can reach."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

from django.conf import settings
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.db.models.expressions import Combinable

from api.guests.selectors import open_guests
from api.mail import addresses
from api.models import Player
from api.models.push import PushSubscription
from api.notices.notice import EMAIL, PUSH
from games.models import Member
from games.workers import webhooks


def destinations() -> dict[str, QuerySet[Any]]:
    """For each channel that is on, its rows. They have a `player` and a `created_at`."""
    found: dict[str, QuerySet[Any]] = {PUSH: PushSubscription.objects.all()}
    if settings.SMTP_SERVER:
        found[EMAIL] = addresses.confirmed()
    return found


def is_empty() -> bool:
    return not (webhooks.swept_kinds() or any(rows.exists() for rows in destinations().values()))


def reachable() -> QuerySet[Player]:
    """Players who have a channel. If the operator's webhook takes notices, that is everyone."""
    has_channel = Q()
    if not webhooks.swept_kinds():
        for rows in destinations().values():
            has_channel |= Q(Exists(rows.filter(player=OuterRef("id"))))
    return Player.objects.filter(has_channel, is_banned=False)


def pairs_in(matches: Collection[str], *conditions: Q | Combinable) -> list[tuple[str, str]]:
    """The player and the match of each member and each guest who meets the conditions."""
    members, guests = (
        rows.filter(*conditions, match__in=matches).values_list("player", "match")
        for rows in (Member.objects.all(), open_guests())
    )
    return list(members.union(guests, all=True))


def channels_of(player: str) -> dict[str, datetime]:
    """For each of the player's channels, since when they have had it."""
    times = {
        channel: rows.filter(player=player).values_list("created_at", flat=True)
        for channel, rows in destinations().items()
    }
    return {channel: min(found) for channel, found in times.items() if found}


def lock_available(players: Collection[str]) -> set[str]:
    """Lock those of these players who exist, are not banned and are not locked already.

    The lock keeps out other sweeps, a ban and an erasure. It never waits, so it can't deadlock.
    """
    rows = Player.objects.select_for_update(no_key=True, skip_locked=True)
    return set(rows.filter(id__in=players, is_banned=False).values_list("id", flat=True))
