"""What a player can do."""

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
    """Put a pawn of the next seat on an empty square, but not so that it wins."""

    type: Literal["place_pawn"] = "place_pawn"
    square: Square = Field(description="`a1` to `h8`, in either case.")


class MovePawn(Move):
    """Move one of your pawns as many squares as the die shows."""

    type: Literal["move"] = "move"
    # Longer than any roll allows, so that a miscounted path is told how long it should be.
    path: tuple[Square, ...] = Field(
        min_length=1,
        max_length=len(SQUARES),
        description="The pawn's square, then each square that it steps on.",
        examples=[["a1", "a2", "b2"]],
    )


class Teleport(Move):
    """Put the pawn whose square you took on any empty square."""

    type: Literal["teleport"] = "teleport"
    square: Square = Field(description="`a1` to `h8`, in either case.")


MOVES = (PlaceObstacle, PlacePawn, MovePawn, Teleport)
