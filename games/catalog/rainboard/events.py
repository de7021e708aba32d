"""The events of a match. They hold all the data that a client needs to animate them."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from games.engine.shapes import Event, Shape

Roll = Annotated[StrictInt, Field(ge=1, le=6)]


class OpeningRoll(Shape):
    """One seat's roll to decide who goes first."""

    seat: int
    roll: Roll


class RolledForLead(Event):
    """The seats rolled to see who goes first. Those tied for highest roll again."""

    type: Literal["rolled_for_lead"] = "rolled_for_lead"
    rolls: tuple[OpeningRoll, ...]
    leader: int | None = Field(description="The seat that goes first in every phase, or null after a tie.")


class ObstaclePlaced(Event):
    """An obstacle was placed. `seat` is the player who placed it, or null in a random set-up."""

    type: Literal["obstacle_placed"] = "obstacle_placed"
    square: str


class PawnPlaced(Event):
    """A pawn was placed. `seat` is the player who placed it, or null in a random set-up."""

    type: Literal["pawn_placed"] = "pawn_placed"
    square: str
    owner: int = Field(description="The seat that will play this pawn.")


class RolledToMove(Event):
    """A turn began with a roll of the die."""

    type: Literal["rolled_to_move"] = "rolled_to_move"
    seat: int
    turn: int = Field(description="The turn number, counted over all seats from 1.")
    die: Roll


class MoveSkipped(Event):
    """No pawn had a path as long as the roll, so the turn ended."""

    type: Literal["move_skipped"] = "move_skipped"
    seat: int


class Interference(Event):
    """A moving pawn met an opposing pawn, and both owners rolled. A `pawn_moved` event follows."""

    type: Literal["interference"] = "interference"
    seat: int
    square: str
    defender: int = Field(description="The seat whose pawn stands on the square.")
    mover_roll: Roll
    defender_roll: Roll
    passed: bool = Field(description="Whether the mover rolled higher, so that the pawn continued.")


class PawnMoved(Event):
    """A pawn moved along `path` to `reached`. If `rests` differs, it then moved back to `rests`."""

    type: Literal["pawn_moved"] = "pawn_moved"
    seat: int
    path: tuple[str, ...] = Field(description="The whole path that the player chose, the start included.")
    reached: str = Field(description="The path's last square, or the one where an Interference was lost.")
    rests: str = Field(description="Where the pawn stands now.")
    displaced: int | None = Field(
        description="The seat whose pawn was removed from `rests`, if any. A `teleport` move must follow."
    )


class PawnTeleported(Event):
    """The displaced pawn was put back on the board."""

    type: Literal["pawn_teleported"] = "pawn_teleported"
    seat: int
    owner: int = Field(description="The seat that plays this pawn.")
    square: str


EVENTS = (
    RolledForLead,
    ObstaclePlaced,
    PawnPlaced,
    RolledToMove,
    MoveSkipped,
    Interference,
    PawnMoved,
    PawnTeleported,
)
