"""Who may read a match, join it or act in it. Each answer comes from the match's own engine version."""

from datetime import datetime

from games.engine import versions
from games.engine.game import AnyGame
from games.engine.lifecycle import Join
from games.engine.shapes import Action, Refusal
from games.engine.table import AnyTable

# Stands for a caller without a token, who could sign up and then act.
NEWCOMER = ""


def takes_part(table: AnyTable, player: str | None) -> bool:
    """Whether the player may read the match even if it is private."""
    return table.is_member(player) or table.is_invited(player)


def admits_strangers(game: AnyGame, table: AnyTable) -> bool:
    """Whether there is a seat for someone with no invitation. Those who played before come first."""
    if not versions.get(table.engine).has_room(game, table):
        return False
    if table.status != "lobby" or not table.invited or any(seat.is_open for seat in table.seats):
        return True
    # A player who has left their seat, or whose seat was freed, stays invited but keeps nobody waiting.
    is_waiting = any(seat.held and not seat.resigned for seat in table.seats)
    if not table.lineup:
        # Engine 1 holds no seats.
        is_waiting = any(map(table.is_invited, table.invited))
    return not is_waiting or len(table.seats) < len(table.lineup)


def require_admission(game: AnyGame, table: AnyTable, player: str) -> None:
    """Raises Refusal if the player needs the invite code to join."""
    if player not in table.removed and (takes_part(table, player) or player in table.invited):
        return
    if table.visibility != "public":
        raise Refusal("not_found", "There is no such match, or it is private.")
    if player in table.removed:
        raise Refusal("removed", "You have been removed. You need the new invite code to join again.")
    if versions.get(table.engine).has_room(game, table) and not admits_strangers(game, table):
        raise Refusal("match_full", "This match is waiting for those who played before.")


def can_join(game: AnyGame, table: AnyTable, player: str, has_code: bool = False) -> bool:
    if table.live_seat_of(player) is not None:
        return False
    try:
        if not has_code:
            require_admission(game, table, player)
    except Refusal:
        return False
    return would_work(game, table, player, Join())


def would_work(
    game: AnyGame, table: AnyTable, player: str, action: Action, at: datetime | None = None
) -> bool:
    """Whether this command would give an event. It runs the rules that decide the command."""
    try:
        events = versions.get(table.engine).decide_for_player(game, table, player, action, at or table.at)
        return bool(list(events))
    except Refusal:
        return False
