"""Applies an event to the state."""

from msgspec.structs import replace

from games.catalog.rainboard import events
from games.catalog.rainboard.board import obstacles_for
from games.catalog.rainboard.state import Position
from games.engine.shapes import Event

Pawns = tuple[tuple[str, ...], ...]


def evolve(position: Position, event: Event) -> Position:
    match event:
        case events.PawnMoved():
            return _moved(position, event)
        case events.RolledToMove():
            return replace(position, turn=event.turn, die=event.die, teleported=None)
        case events.PawnTeleported():
            pawns = with_pawn(position.pawns, event.owner, event.square)
            return turn_ended(replace(position, pawns=pawns, teleported=event.owner))
        case events.MoveSkipped():
            return replace(position, die=None)
        case events.RolledForLead():
            return replace(position, leader=event.leader)
        case events.ObstaclePlaced():
            obstacles = (*position.obstacles, event.square)
            is_last = len(obstacles) == obstacles_for(position.seats)
            return replace(position, obstacles=obstacles, phase="pawns" if is_last else "obstacles")
        case events.PawnPlaced():
            position = replace(position, pawns=with_pawn(position.pawns, event.owner, event.square))
            return replace(position, phase="move" if position.has_all_pawns else "pawns")
    # An Interference changes nothing by itself: the `pawn_moved` after it says where the pawn rests.
    return position


def _moved(position: Position, event: events.PawnMoved) -> Position:
    pawns = list(position.pawns)
    start, rests = event.path[0], event.rests
    pawns[event.seat] = tuple([rests if square == start else square for square in pawns[event.seat]])
    if event.displaced is None:
        return replace(position, pawns=tuple(pawns), die=None)
    pawns[event.displaced] = tuple(square for square in pawns[event.displaced] if square != event.rests)
    return replace(position, pawns=tuple(pawns), phase="teleport", displaced=event.displaced)


def turn_ended(position: Position) -> Position:
    return replace(position, phase="move", die=None, displaced=None, displaced_from=None)


def with_pawn(pawns: Pawns, owner: int, square: str) -> Pawns:
    return tuple((*squares, square) if seat == owner else squares for seat, squares in enumerate(pawns))
