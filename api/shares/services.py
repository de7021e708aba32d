"""Makes and ends shares. Locks are taken in this order: the player, the match, the shares."""

import secrets
from collections.abc import Collection
from datetime import datetime
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import QuerySet
from django.dispatch import receiver
from django.utils.crypto import salted_hmac
from django.utils.http import urlsafe_base64_encode

from api.accounts.authentication import token_digest
from api.accounts.services import lock_player
from api.models import Share
from api.shares.selectors import TOKEN_PREFIX, live_shares
from events.bus.notices import Notice, publish
from events.fields import new_id
from events.models import Receipt
from games.engine.shapes import Refusal
from games.engine.table import AnyTable, or_the_host
from games.projections.members import members_left
from games.selectors.matches import load

MAX_PER_MATCH = 50
# So that one member can't use up the match's limit, and keep the others from calling a referee.
MAX_PER_MEMBER = 10


def require_member(table: AnyTable, player: str) -> None:
    if not table.is_member(player):
        raise Refusal("not_seated", "Only the people at the table can make and see its shares.")


def create(
    match: str, player: str, expires_at: datetime | None, receipt: Receipt | None, idempotency_key: str
) -> tuple[Share, str]:
    """Returns the row and the token, which is not stored."""
    with lock_player(player):
        # Under the match's lock, a removal either comes first or finds the new share.
        require_member(load(match, lock=True).table, player)
        _check_limits(match, player)
        if receipt:
            receipt.insert(match)
        id = new_id()
        token = _token(id, idempotency_key or secrets.token_hex(32))
        _notify(match)
        row = Share.objects.create(
            id=id,
            match=match,
            player_id=player,
            digest=token_digest(token),
            key=bytes(receipt.id).hex() if receipt else "",
            expires_at=expires_at,
        )
        return row, token


def created_with(receipt: Receipt, idempotency_key: str) -> tuple[Share, str]:
    row = live_shares().filter(match=receipt.match, key=bytes(receipt.id).hex()).first()
    if row is None:
        raise Refusal("not_found", "This share was made, and has since ended.")
    return row, _token(row.id, idempotency_key)


def revoke(table: AnyTable, share: str, player: str) -> None:
    require_member(table, player)
    rows = live_shares().filter(match=table.id, id=share)
    if (row := rows.first()) is None:
        raise Refusal("not_found", "This match has no such share. It may have ended already.")
    if player != row.player_id and not table.is_moderator(player):
        raise Refusal("not_host", f"Only its maker{or_the_host(table)} can revoke a share.")
    _end(rows)


def end_all_of(player: str) -> None:
    """Call it with the player locked."""
    _end(Share.objects.filter(player=player))


@receiver(members_left)
def _end_with_membership(match: str, players: Collection[str], **_: Any) -> None:
    """The rows are deleted, so that joining again revives no share."""
    _end(Share.objects.filter(match=match, player__in=players))


def _check_limits(match: str, player: str) -> None:
    makers = list(live_shares().filter(match=match).values_list("player", flat=True))
    if makers.count(player) >= MAX_PER_MEMBER:
        raise Refusal(
            "too_many",
            f"You have {MAX_PER_MEMBER} shares of this match. Revoke one first.",
            max=MAX_PER_MEMBER,
        )
    if len(makers) >= MAX_PER_MATCH:
        raise Refusal(
            "too_many",
            f"This match has {MAX_PER_MATCH} shares. One must be revoked first.",
            max=MAX_PER_MATCH,
        )


def _token(share: str, salt: str) -> str:
    """A retry derives it again from its Idempotency-Key, which is not stored."""
    secret = salted_hmac("share token", f"{share} {salt}", algorithm="sha256").digest()
    return TOKEN_PREFIX + urlsafe_base64_encode(secret)


def _end(shares: QuerySet[Share]) -> None:
    if matches := set(shares.values_list("match", flat=True)):
        shares.delete()
        for match in matches:
            _notify(match)


def _notify(match: str) -> None:
    """A notice of details wakes each of the match's streams, whatever its number."""
    transaction.on_commit(partial(publish, Notice(match, 0, kind="details")))
