"""Players and their tokens."""

import secrets
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from django.db import transaction

from api.accounts.authentication import token_digest
from api.chat import services as chat
from api.details import services as details
from api.models import Player, Token
from games.engine.shapes import Refusal
from games.services import departures

MAX_TOKENS = 100


@transaction.atomic
def sign_up(name: str) -> tuple[Player, str]:
    player = Player.objects.create(name=name)
    return player, issue_token(player.id, label="")[1]


def issue_token(player: str, label: str) -> tuple[Token, str]:
    """Returns the row and the secret, which is not stored."""
    with lock_player(player):
        if Token.objects.filter(player=player).count() >= MAX_TOKENS:
            raise Refusal("too_many_tokens", f"You have {MAX_TOKENS} tokens. Delete one first.")
        secret = "rt_" + secrets.token_urlsafe(32)
        return Token.objects.create(player_id=player, digest=token_digest(secret), label=label), secret


@contextmanager
def lock_player(player: str) -> Iterator[None]:
    """Lock the player's row, so that their concurrent requests and their erasure run one at a time.

    Take this lock before any match's.
    """
    with transaction.atomic():
        if not Player.objects.select_for_update(no_key=True).filter(id=player).values_list("id"):
            raise Refusal("unauthenticated", "This player has been erased.")
        yield


def erase(player: str) -> None:
    with lock_player(player):
        departures.leave_all(player)
        chat.erase_all(player)
        Player.objects.filter(id=player).delete()
        details.forget(player)


def names(players: Collection[str]) -> dict[str, str]:
    """By id. Erased players are left out."""
    return dict(Player.objects.filter(id__in=players).values_list("id", "name")) if players else {}
