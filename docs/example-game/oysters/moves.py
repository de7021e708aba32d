"""The moves that a player can make."""

from typing import Literal

from pydantic import Field

from games.engine.shapes import Move

from .state import MAX_BID


class Bid(Move):
    """Claim that all hands together hold at least this many pearls, then draw a card."""

    type: Literal["bid"] = "bid"
    pearls: int = Field(ge=1, le=MAX_BID)


class Doubt(Move):
    """Say that the last bid is too high. All hands are shown."""

    type: Literal["doubt"] = "doubt"


class Compare(Move):
    """Show your best card to another player, and see theirs. It stays your turn."""

    type: Literal["compare"] = "compare"
    other: int = Field(description="The other player's seat.")
