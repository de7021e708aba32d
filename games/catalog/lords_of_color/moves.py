"""The moves that a player can send."""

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
    token: TokenValue = Field(description="The token's value. It is secret until all tokens are placed.")

    secrets = ("token",)


class Convert(Move):
    """Convert your lord's pigment into another, two for one. Allowed at any time, also out of turn."""

    type: Literal["convert"] = "convert"
    target: LordsPigment
    count: PigmentCount = Field(description="How many `target` pigments you gain.")

    any_time = True


class Gain(Move):
    """Choose which pigment you gain."""

    type: Literal["gain"] = "gain"
    pigment: LordsPigment


class Activate(Move):
    """Activate a color from your deck, and pay the cost that the prompt sets."""

    type: Literal["activate"] = "activate"
    color: LordsColor


class Combine(Move):
    """Return two active colors to your deck, and activate the color whose composition is their sum."""

    type: Literal["combine"] = "combine"
    colors: tuple[LordsColor, ...] = Field(
        min_length=2, max_length=2, description="Their if-combined effects happen in this order."
    )
    pay: Pigments | None = Field(
        None, description="Must total the cost. By default, each pigment is taken from your largest pile."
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
    """Trade pigments of one color for the same number of another (Violet's ability)."""

    type: Literal["exchange"] = "exchange"
    source: LordsPigment
    target: LordsPigment
    count: PigmentCount


class Swap(Move):
    """Deactivate one color and activate another for free (Magenta's effect or ability)."""

    type: Literal["swap"] = "swap"
    deactivate: LordsColor
    activate: LordsColor


class Pass(Move):
    """Skip an optional prompt. Its remaining uses are lost."""

    type: Literal["pass"] = "pass"


MOVES = (Bid, Convert, Gain, Activate, Combine, UseAbility, MoveDisk, Exchange, Swap, Pass)
