"""The moves that a player can send."""

from typing import Annotated, Literal

from pydantic import Field

from games.catalog.rainboard.board import SQUARES
from games.engine.shapes import AnyCase, Move

Square = Annotated[str, Field(pattern="^[a-hA-H][1-8]$", examples=["c3"]), AnyCase]


class PlaceObstacle(Move):
    """Put an obstacle on an empty square. The squares without obstacles must stay connected."""

    type: Literal["place_obstacle"] = "place_obstacle"
    square: Square = Field(description="`a1` to `h8`, in either case.")


class PlacePawn(Move):
    """Put one of the next seat's pawns on an empty square. It may not complete a winning pattern."""

    type: Literal["place_pawn"] = "place_pawn"
    square: Square = Field(description="`a1` to `h8`, in either case.")


class MovePawn(Move):
    """Move one of your pawns as many squares as the die shows."""

    type: Literal["move"] = "move"
    # The limits allow wrong lengths, so that the rules can refuse them and name the right length.
    path: tuple[Square, ...] = Field(
        min_length=1,
        max_length=len(SQUARES),
        description="The pawn's square, then each square that it steps on.",
        examples=[["a1", "a2", "b2"]],
    )


class Teleport(Move):
    """Put the pawn that your move displaced on any empty square."""

    type: Literal["teleport"] = "teleport"
    square: Square = Field(description="`a1` to `h8`, in either case.")


MOVES = (PlaceObstacle, PlacePawn, MovePawn, Teleport)
