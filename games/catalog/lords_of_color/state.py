"""The position: all that is on the table, face down or not."""

from typing import Literal

from msgspec import Struct

from games.catalog.lords_of_color.components.colors import Color, LordColor, Space
from games.catalog.lords_of_color.components.pigments import NOTHING, Amounts

Victory = Literal["red_challenge", "green_challenge", "blue_challenge", "automaton"]
CardPart = Literal["effect", "ability"]


class Lord(Struct, frozen=True, array_like=True):
    """A seat's board and cards. Its deck is whatever is not active."""

    name: LordColor
    pigments: Amounts = NOTHING
    active: tuple[Color, ...] = ()
    keys: int = 0
    top_card: Color | None = None


class PlacedToken(Struct, frozen=True, array_like=True):
    """A bid. While it is face down, it keeps what its reveal will need in order to prove it."""

    seat: int
    action: int
    # None in a replay of a log whose reader may not see it.
    token: int | None
    version: int = 0
    salt: str = ""


class Step(Struct, frozen=True, array_like=True):
    """Something that a seat has yet to resolve: an action's tier, or a card's part that came of one."""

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
    # Each seat's pigments when the round began, for a fork to rewind to.
    opening_pigments: tuple[Amounts, ...] = ()
    bids: tuple[PlacedToken, ...] = ()
    revealed: bool = False
    # The last action opened in this round, or 0.
    action: int = 0
    # The first step is being resolved. What it sets off goes in front of the rest.
    agenda: tuple[Step, ...] = ()
    victory: tuple[int, Victory] | None = None
    over: bool = False
