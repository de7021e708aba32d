"""The state of a match, including the values of face-down tokens."""

from typing import Literal

from msgspec import Struct

from games.catalog.lords_of_color.components.colors import Color, LordColor, Space
from games.catalog.lords_of_color.components.pigments import NOTHING, Amounts
from games.catalog.lords_of_color.options import RULEBOOK_GOAL

Victory = Literal["red_challenge", "green_challenge", "blue_challenge", "automaton"]
CardPart = Literal["effect", "ability"]


class Lord(Struct, frozen=True, array_like=True):
    """A seat's board and cards. Its deck is every card that is not active."""

    name: LordColor
    pigments: Amounts = NOTHING
    active: tuple[Color, ...] = ()
    keys: int = 0
    top_card: Color | None = None


class PlacedToken(Struct, frozen=True, array_like=True):
    """A bid. While it is face down, it keeps the version and salt that the reveal publishes as proof."""

    seat: int
    action: int
    # None when the log being replayed hides it from its reader.
    token: int | None
    version: int = 0
    salt: str = ""


class Step(Struct, frozen=True, array_like=True):
    """An action's tier, or a card's effect or ability, that a seat has yet to resolve."""

    seat: int
    action: int
    tier: int
    color: Color | None = None
    part: CardPart | None = None
    remaining: int = 1
    abilities_used: tuple[Color, ...] = ()


class LordsState(Struct, frozen=True, array_like=True):
    max_rounds: int
    automata: tuple[int, ...]
    disks: tuple[Space, ...]
    # By seat. Empty until the boards are dealt.
    lords: tuple[Lord, ...] = ()
    round: int = 0
    first_player: int = 0
    # Each seat's pigments at the start of the round. A fork made during the bidding restores them.
    opening_pigments: tuple[Amounts, ...] = ()
    bids: tuple[PlacedToken, ...] = ()
    revealed: bool = False
    # The last action opened in this round, or 0.
    action: int = 0
    # The steps to resolve, the current one first. Steps that it triggers go to the front.
    agenda: tuple[Step, ...] = ()
    victory: tuple[int, Victory] | None = None
    over: bool = False
    automaton_goal: int = RULEBOOK_GOAL
