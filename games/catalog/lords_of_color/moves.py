"""What a player can do, and the options of a match."""

from typing import Annotated, Literal

from pydantic import Field, StrictInt

from games.catalog.lords_of_color.components.colors import LordsColor, LordsSpace
from games.catalog.lords_of_color.components.pigments import MAX_PIGMENTS, LordsPigment, Pigments
from games.catalog.lords_of_color.components.shapes import ActionNumber, TokenValue
from games.engine.shapes import Move

PigmentCount = Annotated[StrictInt, Field(ge=1, le=MAX_PIGMENTS)]


class Bid(Move):
    """Put one of your tokens face down on an action."""

    type: Literal["bid"] = "bid"
    action: ActionNumber
    token: TokenValue = Field(description="Its value, which nobody else learns until all tokens are down.")

    secrets = ("token",)


class Convert(Move):
    """Turn your lord's pigment into another, two for one. You may do so in turn or out of it."""

    type: Literal["convert"] = "convert"
    target: LordsPigment
    count: PigmentCount = Field(description="How many of the target you gain.")

    any_time = True


class Gain(Move):
    """Choose which pigment you gain."""

    type: Literal["gain"] = "gain"
    pigment: LordsPigment


class Activate(Move):
    """Activate a color from your deck, paying what the prompt asks for it."""

    type: Literal["activate"] = "activate"
    color: LordsColor


class Combine(Move):
    """Return two active colors to your deck, and activate the color that they add up to."""

    type: Literal["combine"] = "combine"
    colors: tuple[LordsColor, ...] = Field(
        min_length=2, max_length=2, description="Their if-combined effects happen in this order."
    )
    pay: Pigments | None = Field(
        None, description="Exactly the cost. By default it is taken one at a time from your largest pile."
    )


class UseAbility(Move):
    """Use the ability of one of your active colors."""

    type: Literal["use_ability"] = "use_ability"
    color: LordsColor


class MoveDisk(Move):
    """Move a disk to another space of the color board."""

    type: Literal["move_disk"] = "move_disk"
    source: LordsSpace
    target: LordsSpace


class Exchange(Move):
    """Trade pigments of one color for as many of another, by Violet's ability."""

    type: Literal["exchange"] = "exchange"
    source: LordsPigment
    target: LordsPigment
    count: PigmentCount


class Swap(Move):
    """Deactivate one color and activate another for free, by Magenta's effect or ability."""

    type: Literal["swap"] = "swap"
    deactivate: LordsColor
    activate: LordsColor


class Pass(Move):
    """End an optional prompt, giving up whatever uses it has left."""

    type: Literal["pass"] = "pass"


MOVES = (Bid, Convert, Gain, Activate, Combine, UseAbility, MoveDisk, Exchange, Swap, Pass)
