"""What clients read: the options, the position, a move's preview and the components."""

from pydantic import Field

from games.catalog.rainboard.state import Phase, Position
from games.engine.shapes import Shape


class RainboardView(Shape):
    """The position. Rainboard has no secrets, so everyone sees the same."""

    phase: Phase
    turn: int = Field(description="Counted over all seats, from 1. It is 0 during set-up.")
    die: int | None = Field(description="This turn's roll.")
    obstacles: tuple[str, ...]
    pawns: tuple[tuple[str, ...], ...] = Field(description="The squares of each seat's pawns, by seat.")
    displaced: int | None = Field(description="The seat whose pawn is off the board and awaits `teleport`.")


def view(position: Position) -> RainboardView:
    return RainboardView(
        phase=position.phase,
        turn=position.turn,
        die=position.die,
        obstacles=position.obstacles,
        pawns=position.pawns,
        displaced=position.displaced,
    )
