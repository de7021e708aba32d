"""What can happen. The events hold all that an animation needs."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from games.engine.shapes import Event, Shape

Roll = Annotated[StrictInt, Field(ge=1, le=6)]


class OpeningRoll(Shape):
    """One seat's roll for the lead."""

    seat: int
    roll: Roll


class RolledForLead(Event):
    """The seats rolled to see who goes first. Those tied for highest roll again."""

    type: Literal["rolled_for_lead"] = "rolled_for_lead"
    rolls: tuple[OpeningRoll, ...]
    leader: int | None = Field(description="The seat that leads every phase, or null after a tie.")


class ObstaclePlaced(Event):
    """An obstacle went on the board. `seat` is null if the dice placed it."""

    type: Literal["obstacle_placed"] = "obstacle_placed"
    square: str


class PawnPlaced(Event):
    """A pawn went on the board. `seat` placed it, and is null if the dice did."""

    type: Literal["pawn_placed"] = "pawn_placed"
    square: str
    owner: int = Field(description="The seat that will play this pawn.")


class RolledToMove(Event):
    """A turn began with a roll of the die."""

    type: Literal["rolled_to_move"] = "rolled_to_move"
    seat: int
    turn: int = Field(description="Counted over all seats, from 1.")
    die: Roll


class MoveSkipped(Event):
    """No pawn had a path as long as the roll, so the turn ended."""

    type: Literal["move_skipped"] = "move_skipped"
    seat: int


class Interference(Event):
    """A moving pawn met an opposing one, and both owners rolled. The move's `pawn_moved` follows."""

    type: Literal["interference"] = "interference"
    seat: int
    square: str
    defender: int = Field(description="The seat whose pawn stands on the square.")
    mover_roll: Roll
    defender_roll: Roll
    passed: bool = Field(description="Whether the mover rolled higher, and so went on.")


class PawnMoved(Event):
    """A pawn walked along `path` as far as `reached`, and back from there to `rests` if they differ."""

    type: Literal["pawn_moved"] = "pawn_moved"
    seat: int
    path: tuple[str, ...] = Field(description="The whole path that the player chose, the start included.")
    reached: str = Field(description="The path's last square, or the one where an Interference was lost.")
    rests: str = Field(description="Where the pawn stands now.")
    displaced: int | None = Field(description="The seat whose pawn left `rests` and awaits `teleport`.")


class PawnTeleported(Event):
    """The displaced pawn came back on the board."""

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
