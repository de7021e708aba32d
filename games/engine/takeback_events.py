"""The commands and events of a takeback. Only a match created with `takebacks` has them."""

from typing import Literal

from pydantic import Field

from games.engine.shapes import Action, Event


class RequestTakeback(Action):
    """Ask to undo the player's last move, or agree to the request that is open."""

    type: Literal["request_takeback"] = "request_takeback"
    # The seats of players who are marked as bots. The mark is outside the log, so the command records it.
    bot_seats: tuple[int, ...] = ()


class DeclineTakeback(Action):
    type: Literal["decline_takeback"] = "decline_takeback"


class TakebackRequested(Event):
    """A player asked to undo their last move and the bots' replies to it."""

    type: Literal["takeback_requested"] = "takeback_requested"
    seat: int
    waiting_for: tuple[int, ...] = Field(description="The seats that must agree. Bots are not asked.")


class TakebackAgreed(Event):
    """A player agreed to the takeback."""

    type: Literal["takeback_agreed"] = "takeback_agreed"
    seat: int


class TakebackDeclined(Event):
    """A player declined the takeback, or the player who had asked withdrew it."""

    type: Literal["takeback_declined"] = "takeback_declined"
    seat: int
    withdrawn: bool


class MoveTakenBack(Event):
    """The game returned to its position before this seat's last move."""

    type: Literal["move_taken_back"] = "move_taken_back"
    seat: int
    restored_version: int = Field(
        description="The position is as it was after this event. The game's later events no longer count."
    )


COMMANDS = (RequestTakeback, DeclineTakeback)
EVENTS = (TakebackRequested, TakebackAgreed, TakebackDeclined, MoveTakenBack)
