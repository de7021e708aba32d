"""The five candy colors, their themes, and arithmetic on counts of candy."""

from itertools import accumulate
from typing import Literal, get_args

from games.engine.dice import Dice

Color = Literal["red", "orange", "yellow", "green", "purple"]
COLORS: tuple[Color, ...] = get_args(Color)

THEMES: dict[Color, str] = {
    "red": "war or widespread violence",
    "orange": "exploration, discovery or invention",
    "yellow": "social change",
    "green": "an environmental or natural disaster of any scale",
    "purple": "the deeds of an extraordinary person, good or bad",
}

# How many candies of each color, in the order of COLORS.
Heap = tuple[int, ...]
NO_CANDY: Heap = (0,) * len(COLORS)


def count(heap: Heap, color: Color) -> int:
    return heap[COLORS.index(color)]


def plus(heap: Heap, color: Color, more: int) -> Heap:
    return tuple(held + more if each == color else held for each, held in zip(COLORS, heap, strict=True))


def together(*heaps: Heap) -> Heap:
    return tuple(map(sum, zip(*heaps, strict=True)))


def draw(bowl: Heap, dice: Dice) -> Color:
    # This builds no list of candies, because a forged log can claim a bowl of any size.
    drawn = dice.below(sum(bowl))
    return next(color for color, total in zip(COLORS, accumulate(bowl), strict=True) if drawn < total)
