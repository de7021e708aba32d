"""The steps that every way of signing in shares."""

from typing import Any

from django.db import IntegrityError, transaction
from django.utils import timezone

from api.accounts.schemas import NewPlayer
from api.accounts.services import issue_token, lock_player
from api.models import Player, SignInMethod
from games.engine.shapes import Refusal

MAX_METHODS = 20


def sign_in(player: str, label: str | None) -> NewPlayer:
    """Call it once the proof has been checked."""
    with lock_player(player):
        row = Player.objects.get(id=player)
        _, token = issue_token(player, label or "")
    return NewPlayer(id=row.id, name=row.name, is_staff=row.is_staff, is_bot=row.is_bot, token=token)


def sign_in_with(method: SignInMethod, label: str | None) -> NewPlayer:
    with lock_player(method.player_id):
        if not SignInMethod.objects.filter(id=method.id).update(last_used_on=timezone.now().date()):
            raise Refusal("sign_in_failed", "This way of signing in has been unlinked.")
        return sign_in(method.player_id, label)


def link(player: str, method: str, identifier: str, label: str, **data: Any) -> SignInMethod:
    """Linking the same identifier again changes nothing."""
    with lock_player(player):
        own = SignInMethod.objects.filter(player=player)
        if linked := own.filter(method=method, identifier=identifier).first():
            return linked
        if own.count() >= MAX_METHODS:
            raise Refusal(
                "too_many", f"You have {MAX_METHODS} ways of signing in. Unlink one first.", max=MAX_METHODS
            )
        try:
            with transaction.atomic():
                return SignInMethod.objects.create(
                    player_id=player, method=method, identifier=identifier, label=label, data=data
                )
        except IntegrityError:
            raise Refusal(
                "already_linked", "Another player signs in with this. Unlink it there first."
            ) from None
