"""The paths that a pawn may take."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from games.catalog.rainboard.board import NEIGHBORS
from games.catalog.rainboard.state import Position
from games.engine.shapes import Refusal

Path = tuple[str, ...]


class Route(NamedTuple):
    """A path, and its result if the pawn wins every Interference."""

    path: Path
    interferences: int
    rests: str
    teleports: bool


def require_legal(position: Position, seat: int, path: Path) -> None:
    if path[0] not in position.pawns[seat]:
        raise Refusal("not_your_pawn", f"You have no pawn on {path[0]}.")
    assert position.die is not None
    if len(path) - 1 != position.die:
        expected = f"{position.die + 1} squares including the start"
        raise Refusal("wrong_length", f"You rolled {position.die}, so list {expected}, not {len(path)}.")
    for steps, (here, there) in enumerate(pairwise(path), start=1):
        if there not in NEIGHBORS[here]:
            raise Refusal("not_adjacent", f"The squares {here} and {there} don't share an edge.")
        if there in position.obstacles:
            raise Refusal("obstacle", f"There is an obstacle on {there}. Go around it.")
        if there in path[:steps]:
            raise Refusal("revisits_square", f"The path visits {there} twice.")


def fall_back(walked: Sequence[str], owners: Mapping[str, int]) -> str:
    """The last free square of `walked`. If none is free, its first square, which the pawn has left."""
    for square in reversed(walked):
        if square not in owners:
            return square
    return walked[0]


def can_move(position: Position, seat: int, die: int) -> bool:
    return any(any(_paths((start,), die, position.obstacles)) for start in position.pawns[seat])


def routes(position: Position, seat: int, die: int) -> list[Route]:
    """One route for each start, last square and resting square.

    It is the one with the fewest Interferences, and then the first in alphabetical order.
    """
    owners, obstacles = position.owners(), frozenset(position.obstacles)
    opposing = {square for square, owner in owners.items() if owner != seat}
    best: dict[tuple[str, str, str], Route] = {}
    for start in position.pawns[seat]:
        for path in _paths((start,), die, obstacles):
            last = path[-1]
            rests = fall_back(path, owners) if owners.get(last) == seat else last
            interferences = len(opposing.intersection(path[:-1]))
            known = best.get((start, last, rests))
            if known is None or interferences < known.interferences:
                best[start, last, rests] = Route(path, interferences, rests, last in opposing)
    return sorted(best.values())


def _paths(walked: Path, steps: int, obstacles: Collection[str]) -> Iterator[Path]:
    """Every way to extend `walked` by this many steps, in alphabetical order."""
    for square in NEIGHBORS[walked[-1]]:
        if square not in obstacles and square not in walked:
            if steps == 1:
                yield (*walked, square)
            else:
                yield from _paths((*walked, square), steps - 1, obstacles)
