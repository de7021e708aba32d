"""The chessboard: its squares, their neighbors, and the winning patterns."""

from collections.abc import Iterable
from typing import Literal

Pattern = Literal["group", "line"]

# A bitboard: bit n stands for SQUARES[n]. A few shifts move all its squares by one step.
Area = int

COLORS = ("red", "orange", "yellow", "green", "blue", "purple")
PAWNS_EACH = 6
FILES, RANKS = "abcdefgh", "12345678"
SQUARES = tuple(file + rank for file in FILES for rank in RANKS)
BIT = {square: 1 << number for number, square in enumerate(SQUARES)}


def area_of(squares: Iterable[str]) -> Area:
    area = 0
    for square in squares:
        area |= BIT[square]
    return area


def squares_of(area: Area) -> tuple[str, ...]:
    """The squares of an area, in alphabetical order."""
    return tuple(square for square in SQUARES if area & BIT[square])


BOARD = area_of(SQUARES)
_ABOVE_FIRST_RANK = area_of(square for square in SQUARES if square[1] != RANKS[0])
_BELOW_LAST_RANK = area_of(square for square in SQUARES if square[1] != RANKS[-1])


def spread(area: Area) -> Area:
    """These squares and all that share an edge with one of them."""
    up, down = (area & _BELOW_LAST_RANK) << 1, (area & _ABOVE_FIRST_RANK) >> 1
    return (area | up | down | area << 8 | area >> 8) & BOARD


NEIGHBORS = {square: squares_of(spread(bit) & ~bit) for square, bit in BIT.items()}

_COLUMNS = [[file + rank for rank in RANKS] for file in FILES]
_ROWS = [[file + rank for file in FILES] for rank in RANKS]
# Every six adjacent squares of one column or row.
RUNS = tuple(
    area_of(line[first : first + PAWNS_EACH])
    for line in _COLUMNS + _ROWS
    for first in range(len(line) - PAWNS_EACH + 1)
)


def clear_runs(obstacles: Area) -> list[Area]:
    return [run for run in RUNS if not run & obstacles]


def first_group(area: Area) -> Area:
    """The area's first square, and all its squares that are connected to that one by edges."""
    group = area & -area
    while (grown := spread(group) & area) != group:
        group = grown
    return group


def is_joined(area: Area) -> bool:
    return first_group(area) == area


def is_regrouped(pawns: Area, pattern: Pattern) -> bool:
    if pattern == "line":
        return pawns in RUNS
    return pawns.bit_count() == PAWNS_EACH and is_joined(pawns)


def obstacles_for(seats: int) -> int:
    """The number of obstacles. Each is a stack of two pawns of the colors that nobody plays."""
    return (len(COLORS) - seats) * PAWNS_EACH // 2
