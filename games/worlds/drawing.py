"""Lays out the timeline of a stack: a dot for each card, and a line to the card that buried it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from games.catalog.rainbow_world.cards import Card

STEP = 48
AXIS = 44
HEIGHT = 62
# A drawing is cut into strips that wrap like words, so that a long stack fits a phone and a page.
CARDS_PER_STRIP = 3
STRIP_WIDTH = STEP * CARDS_PER_STRIP
# A line that passes over other cards runs at one of these heights.
LEVELS = (20, 12, 4)


class Dot(NamedTuple):
    x: int
    card: Card


class Line(NamedTuple):
    path: str
    is_merge: bool


class Strip(NamedTuple):
    left: int
    width: int
    dots: list[Dot]
    lines: list[Line]


def strips(cards: Sequence[Card]) -> list[Strip]:
    """`cards` are those of one stack, bottom first."""
    dots = {card.number: Dot(STEP * place + STEP // 2, card) for place, card in enumerate(cards)}
    lines: dict[int, set[Line]] = defaultdict(set)
    links = [(dot, dots[dot.card.buried_by]) for dot in dots.values() if dot.card.buried_by]
    levels = _levels(links)
    for start, end in links:
        for left, line in _pieces(start, end, AXIS if end.x - start.x == STEP else levels[end.x]):
            lines[left].add(line)
    ordered, result = list(dots.values()), []
    for first in range(0, len(ordered), CARDS_PER_STRIP):
        own, left = ordered[first : first + CARDS_PER_STRIP], first * STEP
        result.append(Strip(left, len(own) * STEP, own, sorted(lines[left])))
    return result


def _levels(links: Sequence[tuple[Dot, Dot]]) -> dict[int, int]:
    """By the x of a card, the height of the raised lines to it: a free one, or else the one freed first."""
    levels: dict[int, int] = {}
    used_until = dict.fromkeys(LEVELS, 0)
    for start, end in links:
        if end.x - start.x > STEP and end.x not in levels:
            free = [level for level in LEVELS if used_until[level] <= start.x]
            level = free[0] if free else min(LEVELS, key=used_until.__getitem__)
            levels[end.x], used_until[level] = level, max(end.x, used_until[level])
    return levels


def _pieces(start: Dot, end: Dot, level: int) -> Iterator[tuple[int, Line]]:
    """The line between two dots, by the left edge of each strip that it crosses."""
    is_merge = end.card.covers != start.card.number
    whole = f"M{start.x} {AXIS}L{start.x + 12} {level}H{end.x - 12}L{end.x} {AXIS}"
    for left in range(start.x - start.x % STRIP_WIDTH, end.x, STRIP_WIDTH):
        # Lines that only pass through a strip are equal there, so the strip draws them once.
        passes = start.x < left and left + STRIP_WIDTH < end.x
        yield left, Line(f"M{left} {level}h{STRIP_WIDTH}" if passes else whole, is_merge)
