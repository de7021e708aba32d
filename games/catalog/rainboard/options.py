"""The options that the host sets when creating a match."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from games.catalog.rainboard.board import Pattern
from games.engine.shapes import AnyCase, Shape


class RainboardOptions(Shape):
    """The options of a Rainboard match."""

    win: Annotated[Pattern, AnyCase] = Field(
        default="group",
        description="`group`: six pawns joined edge to edge. `line`: six adjacent pawns in a row or column.",
    )
    setup: Annotated[Literal["players", "random"], AnyCase] = Field(
        default="players", description="Whether the players or the dice place the obstacles and pawns."
    )
    max_turns: StrictInt = Field(
        default=1000, ge=10, le=5000, description="The match is a draw after this many turns in total."
    )
