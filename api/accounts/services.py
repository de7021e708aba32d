"""Players and their tokens."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from api.accounts import invitations
from api.accounts.authentication import banned, token_digest
from api.models import Player, SignInMethod, Token
from games.engine.shapes import Refusal

MAX_TOKENS = 100


class Identity(NamedTuple):
    """How a player is shown to others."""

    name: str
    is_bot: bool


@transaction.atomic
def sign_up(name: str, label: str = "", code: str = "", is_bot: bool = False) -> tuple[Player, str]:
    player = Player.objects.create(name=name, is_bot=is_bot)
    if settings.SIGN_UP == "invite":
        invitations.admit(player.id, code)
    return player, issue_token(player.id, label)[1]


def issue_token(player: str, label: str, signs_in: bool = True) -> tuple[Token, str]:
    """Returns the row and the secret, which is not stored. A token that signs a device in is used today."""
    with lock_player(player):
        if Token.objects.filter(player=player).count() >= MAX_TOKENS:
            raise Refusal(
                "too_many_tokens", f"You have {MAX_TOKENS} tokens. Delete one first.", max=MAX_TOKENS
            )
        secret = "rt_" + secrets.token_urlsafe(32)
        used_on = timezone.now().date() if signs_in else None
        row = Token.objects.create(
            player_id=player, digest=token_digest(secret), label=label, last_used_on=used_on
        )
        return row, secret


def delete_token(player: str, token: str) -> None:
    # The lock keeps the token from making a device code while it is being deleted.
    with lock_player(player):
        deleted, _ = Token.objects.filter(id=token, player=player).delete()
    if not deleted:
        raise Refusal("not_found", "You have no such token.")


def has_usable_method(player: str) -> bool:
    """Whether the player could sign in without a token. The operator may have turned a method off."""
    return any(map(_is_usable, SignInMethod.objects.filter(player=player)))


def _is_usable(row: SignInMethod) -> bool:
    if row.method == "email":
        return settings.SMTP_SERVER is not None
    if row.method == "oidc":
        return row.identifier.partition(" ")[0] in settings.OIDC_ISSUERS
    return True


@contextmanager
def lock_player(player: str) -> Iterator[None]:
    """Lock the player's row, so that their concurrent requests, a ban and their erasure run one at a time.

    Take this lock before any match's.
    """
    with transaction.atomic():
        row = Player.objects.select_for_update(no_key=True).filter(id=player)
        is_banned = row.values_list("is_banned", flat=True).first()
        if is_banned is None:
            raise Refusal("unauthenticated", "This player has been erased.")
        if is_banned:
            raise banned()
        yield


@contextmanager
def lock_both(player: str, other: str | None) -> Iterator[Player | None]:
    """Yields the other player, unless they have been erased. Locking in the order of ids avoids deadlock."""
    with transaction.atomic():
        both = Player.objects.filter(id__in=[player, other or player]).order_by("id")
        found = {each.id: each for each in both.select_for_update(no_key=True)}
        with lock_player(player):
            yield found.get(other) if other else None


def identities(players: Collection[str]) -> dict[str, Identity]:
    """By id. Erased players are left out."""
    rows = Player.objects.filter(id__in=players).values_list("id", *Identity._fields) if players else []
    return {player: Identity(*identity) for player, *identity in rows}


def names(players: Collection[str]) -> dict[str, str]:
    """By id. Erased players are left out."""
    return dict(Player.objects.filter(id__in=players).values_list("id", "name")) if players else {}
