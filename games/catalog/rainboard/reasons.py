"""Says why a pawn or an empty square is missing from the legal moves."""

from collections.abc import Iterator

from games.catalog.rainboard.moves import MovePawn, PlaceObstacle, PlacePawn
from games.catalog.rainboard.rules.paths import wrong_length
from games.catalog.rainboard.rules.placing import empty_squares, place_obstacle, place_pawn
from games.catalog.rainboard.state import Position
from games.engine.game import Reason
from games.engine.shapes import Refusal


def reasons(position: Position, seat: int) -> Iterator[Reason]:
    """The reasons for `seat`, which must be the seat to play."""
    if position.phase == "move":
        # One reason for each pawn covers all squares. One for each pawn and square would be hundreds.
        for square in sorted(position.pawns[seat]):
            yield Reason(MovePawn(path=(square,)), wrong_length(position, (square,)))
    elif position.phase in ("obstacles", "pawns"):
        is_obstacle = position.phase == "obstacles"
        move, place = (PlaceObstacle, place_obstacle) if is_obstacle else (PlacePawn, place_pawn)
        for square in empty_squares(position):
            try:
                place(position, seat, square)
            except Refusal as refusal:
                yield Reason(move(square=square), refusal)
