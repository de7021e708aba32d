"""What clients read: the options, the position, a move's preview and the components."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from games.catalog.rainboard.board import Pattern
from games.catalog.rainboard.state import Phase
from games.engine.shapes import AnyCase, Shape


class RainboardOptions(Shape):
    """How a match of Rainboard is set up and won."""

    win: Annotated[Pattern, AnyCase] = Field(
        default="group",
        description="`group`: six pawns joined edge to edge. `line`: six adjacent pawns in a row or column.",
    )
    setup: Annotated[Literal["players", "random"], AnyCase] = Field(
        default="players", description="Whether the players or the dice place the obstacles and pawns."
    )
    max_turns: StrictInt = Field(
        default=1000, ge=10, le=5000, description="The match is drawn after this many turns in all."
    )


class RainboardView(Shape):
    """The position. Rainboard has no secrets, so everyone sees the same."""

    phase: Phase
    turn: int = Field(description="Counted over all seats, from 1. It is 0 during set-up.")
    die: int | None = Field(description="This turn's roll.")
    obstacles: tuple[str, ...]
    pawns: tuple[tuple[str, ...], ...] = Field(description="The squares of each seat's pawns, by seat.")
    displaced: int | None = Field(description="The seat whose pawn is off the board and awaits `teleport`.")


class RainboardPreview(Shape):
    """What a path leads to."""

    interferences: int = Field(description="How many Interferences the pawn must win on the way.")
    rests: str = Field(description="Where the pawn rests if it wins them all.")
    teleports: bool = Field(description="Whether it then displaces an opposing pawn.")


class RainboardComponents(Shape):
    """The board and the pieces."""

    files: tuple[str, ...] = Field(description="The columns from left to right.")
    ranks: tuple[str, ...] = Field(description="The rows from bottom to top.")
    colors: tuple[str, ...] = Field(description="The color of each seat's pawns, by seat.")
    pawns_each: int
    die_faces: int
