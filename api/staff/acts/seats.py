"""Removes a player from a match."""

from api.accounts.services import lock_both
from api.models import Player
from api.staff.acts.record import Actor
from games.engine.shapes import Refusal
from games.selectors.matches import LoadedMatch, load
from games.services import invites, lobby


def remove(actor: Actor, match: str, player: str) -> None:
    """It names the player and not the seat, because a lobby's seats move up."""
    with lock_both(actor.staff, player) as found:
        remove_locked(actor, load(match, lock=True), player, found)
        invites.renew(match)


def remove_locked(actor: Actor, locked: LoadedMatch, player: str, row: Player | None) -> None:
    """`row` is None for an erased player, whose seat can be left behind."""
    if are_rivals(locked, actor.staff, player):
        raise Refusal("invalid", "You are playing against this player. Ask other staff to remove them.")
    lobby.remove_as_staff(locked, player)
    seat = locked.table.seat_for(player)
    detail = "The host" if seat is None else f"Seat {seat}"
    actor.record("remove_seat", row, match=locked.table.id, detail=detail)


def are_rivals(loaded: LoadedMatch, staff: str, player: str) -> bool:
    """Staff must not win by a removal, just as a host who plays must not."""
    game, table = loaded
    both_play = staff != player and {staff, player} <= set(table.people)
    return both_play and table.status == "active" and not game.cooperative
