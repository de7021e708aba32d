"""The state as clients see it."""

from pydantic import Field

from games.catalog.rainboard.state import Phase, Position
from games.engine.shapes import Shape


class RainboardView(Shape):
    """The state of a Rainboard match. The game has no secrets, so everyone sees the same view."""

    phase: Phase
    turn: int = Field(description="The turn number, counted over all seats from 1. It is 0 during set-up.")
    die: int | None = Field(description="This turn's roll.")
    obstacles: tuple[str, ...]
    pawns: tuple[tuple[str, ...], ...] = Field(description="The squares of the pawns, indexed by seat.")
    displaced: int | None = Field(description="The seat whose pawn is off the board until `teleport`.")
    left: tuple[int, ...] = Field(
        description="The seats that have resigned, and so have no pawns and no turns. Empty under rules 1."
    )


def view(position: Position) -> RainboardView:
    return RainboardView(
        phase=position.phase,
        turn=position.turn,
        die=position.die,
        obstacles=position.obstacles,
        pawns=position.pawns,
        displaced=position.displaced,
        left=position.left,
    )
