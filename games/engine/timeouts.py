"""Tells players what will happen if the turn clock runs out."""

from collections.abc import Sequence

from games.engine import versions
from games.engine.game import AnyGame
from games.engine.table import AnyTable, waiting_for


def tell_timeout(game: AnyGame, table: AnyTable, reader: int | None, names: Sequence[str]) -> str | None:
    """A sentence about the reader if awaited, or else about the first awaited person. None if no clock."""
    if not table.turn_seconds or table.status == "finished":
        return None
    limit = versions.get(table.engine).timeouts_to_resign
    rule = f"{limit} timeouts in a row count as resigning."
    awaited = [seat for seat in waiting_for(game, table) if table.seats[seat].has_person]
    if not awaited:
        return f"If a player's time runs out, a bot makes that move. {rule}"
    seat = reader if reader is not None and reader in awaited else awaited[0]
    is_last = table.seats[seat].timeouts_in_a_row + 1 >= limit
    who, resigns = ("you", "you resign") if seat == reader else (names[seat], f"{names[seat]} resigns")
    move = f"If time runs out, a bot makes this move for {who}"
    return f"{move}, and {resigns} after {limit} timeouts in a row." if is_last else f"{move}. {rule}"
