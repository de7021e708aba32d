"""Cyan, magenta and yellow, and the sums that players do with them."""

from functools import lru_cache
from typing import Annotated, Literal, get_args

from pydantic import Field, StrictInt
from typing_extensions import TypeAliasType

from games.catalog.lords_of_color.components.colors import listed
from games.engine.shapes import AnyCase, Shape

Pigment = Literal["cyan", "magenta", "yellow"]
LordsPigment = TypeAliasType("LordsPigment", Annotated[Pigment, AnyCase])
PIGMENTS: tuple[Pigment, ...] = get_args(Pigment)

# Cyan, magenta and yellow, as the state keeps them.
Amounts = tuple[int, int, int]
NOTHING: Amounts = (0, 0, 0)

# Far more than the longest match can yield.
MAX_PIGMENTS = 1_000_000
Pile = Annotated[StrictInt, Field(ge=0, le=MAX_PIGMENTS)]


class Pigments(Shape):
    """So many of each pigment: a holding, a cost, a gain or a color's composition."""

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
    """`a` less `b`, each pigment stopping at zero."""
    return max(a[0] - b[0], 0), max(a[1] - b[1], 0), max(a[2] - b[2], 0)


def covers(held: Amounts, cost: Amounts) -> bool:
    return held[0] >= cost[0] and held[1] >= cost[1] and held[2] >= cost[2]


def from_largest_piles(held: Amounts, count: int) -> Amounts:
    """Each pigment comes off whichever pile is then highest. Ties go cyan, magenta, yellow."""
    left = list(held)
    for _ in range(count):
        left[left.index(max(left))] -= 1
    return minus(held, (left[0], left[1], left[2]))


@lru_cache(maxsize=4096)
def spelled(amounts: Amounts) -> str:
    """As in "3 cyan and 1 yellow"."""
    piles = [f"{count} {pigment}" for pigment, count in zip(PIGMENTS, amounts, strict=True) if count]
    return listed(piles) or "nothing"


def priced(cost: Amounts) -> str:
    return f"for {spelled(cost)}" if any(cost) else "for free"
