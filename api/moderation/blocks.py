"""Blocks a player."""

from api.accounts.services import lock_both
from api.models import Block
from games.engine.shapes import Refusal

MAX_BLOCKS = 200


def block(player: str, other: str) -> Block:
    if other == player:
        raise Refusal("invalid", "You can't block yourself.")
    with lock_both(player, other) as blocked:
        if blocked is None:
            raise Refusal("not_found", "There is no such player.")
        if Block.objects.filter(player=player).exclude(blocked=blocked).count() >= MAX_BLOCKS:
            raise Refusal(
                "too_many", f"You have blocked {MAX_BLOCKS} players. Unblock one first.", max=MAX_BLOCKS
            )
        return Block.objects.select_related("blocked").get_or_create(player_id=player, blocked=blocked)[0]
