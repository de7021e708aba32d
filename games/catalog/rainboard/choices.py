"""Lists the legal moves, each with the label and preview that a client shows."""

from collections.abc import Mapping

from pydantic import Field

from games.catalog.rainboard.board import COLORS
from games.catalog.rainboard.moves import MovePawn, PlaceObstacle, PlacePawn, Teleport
from games.catalog.rainboard.rules.paths import Path, Route, fall_back, routes
from games.catalog.rainboard.rules.placing import empty_squares, obstacle_squares, pawn_squares
from games.catalog.rainboard.state import Position
from games.engine.game import Choice
from games.engine.shapes import Shape


class RainboardRisk(Shape):
    """An Interference on a path, and what losing it would cost."""

    square: str
    defender: int = Field(description="The seat whose pawn stands on the square.")
    falls_back_to: str = Field(description="The square where the moving pawn stops if it loses.")


class RainboardPreview(Shape):
    """The result that moving along a path would have."""

    interferences: int = Field(description="How many Interferences the pawn must win on the way.")
    rests: str = Field(description="The square where the pawn stops if it wins every Interference.")
    teleports: bool = Field(description="Whether it then displaces an opposing pawn.")
    risks: tuple[RainboardRisk, ...] = Field(default=(), description="The Interferences, in order.")


def legal_moves(position: Position, seat: int) -> list[Choice]:
    """The legal moves of `seat`, which must be the seat to play."""
    if position.phase == "obstacles":
        return [
            Choice(PlaceObstacle(square=square), f"Place an obstacle on {square}")
            for square in obstacle_squares(position)
        ]
    if position.phase == "pawns":
        color = COLORS[position.right_of(seat)]
        return [
            Choice(PlacePawn(square=square), f"Place {color}'s pawn on {square}")
            for square in pawn_squares(position)
        ]
    if position.displaced is not None:
        color = COLORS[position.displaced]
        return [
            Choice(Teleport(square=square), f"Teleport {color}'s pawn to {square}")
            for square in empty_squares(position)
        ]
    assert position.die is not None
    owners = position.owners()
    return [_move_choice(route, owners) for route in routes(position, seat, position.die)]


def _risks(path: Path, owners: Mapping[str, int]) -> tuple[RainboardRisk, ...]:
    mover = owners[path[0]]
    return tuple(
        RainboardRisk(square=square, defender=owners[square], falls_back_to=fall_back(path[:steps], owners))
        for steps, square in enumerate(path[:-1])
        if owners.get(square, mover) != mover
    )


def _move_choice(route: Route, owners: Mapping[str, int]) -> Choice:
    path, interferences, rests, teleports = route
    label = f"Move {path[0]} to {path[-1]}"
    if interferences:
        label += f" through {interferences} Interference{'s' if interferences > 1 else ''}"
    if teleports:
        label += " and teleport the pawn there"
    elif rests != path[-1]:
        label += f" and fall back to {rests}"
    risks = _risks(path, owners) if interferences else ()
    preview = RainboardPreview(interferences=interferences, rests=rests, teleports=teleports, risks=risks)
    return Choice(MovePawn(path=path), label, preview=preview)
