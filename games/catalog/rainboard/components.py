"""The board and pieces, as served to clients."""

from pydantic import Field

from games.catalog.rainboard.board import COLORS, FILES, PAWNS_EACH, RANKS
from games.engine.shapes import Shape


class RainboardComponents(Shape):
    """The board and the pieces."""

    files: tuple[str, ...] = Field(description="The columns from left to right.")
    ranks: tuple[str, ...] = Field(description="The rows from bottom to top.")
    colors: tuple[str, ...] = Field(description="The color of each seat's pawns, by seat.")
    pawns_each: int
    die_faces: int


COMPONENTS = RainboardComponents(
    files=tuple(FILES), ranks=tuple(RANKS), colors=COLORS, pawns_each=PAWNS_EACH, die_faces=6
)
