"""The three pigments, and arithmetic on amounts of them."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import Field, StrictInt
from typing_extensions import TypeAliasType

from games.catalog.lords_of_color.components.colors import join_words
from games.engine.shapes import AnyCase, Shape

Pigment = Literal["cyan", "magenta", "yellow"]
LordsPigment = TypeAliasType("LordsPigment", Annotated[Pigment, AnyCase])
PIGMENTS: tuple[Pigment, ...] = get_args(Pigment)

# The counts of cyan, magenta and yellow, as stored in the state.
Amounts = tuple[int, int, int]
NOTHING: Amounts = (0, 0, 0)

# Far more than a player can gain in the longest match.
MAX_PIGMENTS = 1_000_000
Pile = Annotated[StrictInt, Field(ge=0, le=MAX_PIGMENTS)]


class Pigments(Shape):
    """An amount of each pigment: a player's supply, a cost, a gain or a color's composition."""

    cyan: Pile = 0
    magenta: Pile = 0
    yellow: Pile = 0

    @property
    def amounts(self) -> Amounts:
        return self.cyan, self.magenta, self.yellow


@lru_cache(maxsize=4096)
def as_pigments(amounts: Amounts) -> Pigments:
    return Pigments(cyan=amounts[0], magenta=amounts[1], yellow=amounts[2])


def only(pigment: Pigment, count: int) -> Amounts:
    return count * (pigment == "cyan"), count * (pigment == "magenta"), count * (pigment == "yellow")


def pile(amounts: Amounts, pigment: Pigment) -> int:
    return amounts[PIGMENTS.index(pigment)]


def plus(a: Amounts, b: Amounts) -> Amounts:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Amounts, b: Amounts) -> Amounts:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def times(amounts: Amounts, factor: int) -> Amounts:
    return amounts[0] * factor, amounts[1] * factor, amounts[2] * factor


def reduced(a: Amounts, b: Amounts) -> Amounts:
    """`a` minus `b`, with no pigment below zero."""
    return max(a[0] - b[0], 0), max(a[1] - b[1], 0), max(a[2] - b[2], 0)


def covers(held: Amounts, cost: Amounts) -> bool:
    return held[0] >= cost[0] and held[1] >= cost[1] and held[2] >= cost[2]


def from_largest_piles(held: Amounts, count: int) -> Amounts:
    """Take `count` pigments, each from the pile that is then largest. Ties go cyan, magenta, yellow."""
    left = list(held)
    for _ in range(count):
        left[left.index(max(left))] -= 1
    return minus(held, (left[0], left[1], left[2]))


@lru_cache(maxsize=4096)
def amounts_text(amounts: Amounts) -> str:
    """For example, "3 cyan and 1 yellow"."""
    piles = [f"{count} {pigment}" for pigment, count in zip(PIGMENTS, amounts, strict=True) if count]
    return join_words(piles) or "nothing"


def price_text(cost: Amounts) -> str:
    return f"for {amounts_text(cost)}" if any(cost) else "for free"
