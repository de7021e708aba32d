"""Rules 2: a leaver's pawns leave the board, and the order of play skips the seat."""

from msgspec.structs import replace

from games.catalog.rainboard import events
from games.catalog.rainboard.evolve import evolve, turn_ended, with_pawn
from games.catalog.rainboard.state import Position
from games.engine.shapes import Event


def without_seat(position: Position, seat: int) -> Position:
    if position.die is not None and seat in (position.to_play, position.displaced):
        position = _turn_cut_short(position)
    pawns = tuple(() if owner == seat else squares for owner, squares in enumerate(position.pawns))
    position = replace(position, pawns=pawns, left=(*position.left, seat))
    # The leaver's pawns may have been the only ones still to place.
    is_set_up = position.phase == "pawns" and position.has_all_pawns
    return replace(position, phase="move") if is_set_up else position


def _turn_cut_short(position: Position) -> Position:
    """A displaced pawn returns to its square. One of the two pawns there is the leaver's."""
    if position.displaced is not None:
        assert position.displaced_from is not None
        pawns = with_pawn(position.pawns, position.displaced, position.displaced_from)
        position = replace(position, pawns=pawns)
    return turn_ended(position)


def evolve_with_leavers(position: Position, event: Event) -> Position:
    """Applies an event as rules 1 do, and also keeps `skipped` and `displaced_from`."""
    after = evolve(position, event)
    match event:
        case events.PawnMoved(displaced=int()):
            return replace(after, displaced_from=event.rests)
        case events.RolledToMove():
            return replace(after, skipped=(event.seat - after.after_leader(event.turn - 1)) % after.seats)
        case events.ObstaclePlaced():
            skipped = (position.to_play - position.after_leader(len(position.obstacles))) % after.seats
            return replace(after, skipped=skipped if after.phase == "obstacles" else 0)
    return after
