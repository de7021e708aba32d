"""The paths that a pawn may take."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache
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
        raise Refusal("not_your_pawn", f"You have no pawn on {path[0]}.", square=path[0])
    if len(path) - 1 != position.die:
        raise wrong_length(position, path)
    for steps, (here, there) in enumerate(pairwise(path), start=1):
        if there not in NEIGHBORS[here]:
            detail = f"The squares {here} and {there} don't share an edge."
            raise Refusal("not_adjacent", detail, square=there, previous=here)
        if there in position.obstacles:
            raise Refusal("obstacle", f"There is an obstacle on {there}. Go around it.", square=there)
        if there in path[:steps]:
            raise Refusal("revisits_square", f"The path visits {there} twice.", square=there)


def wrong_length(position: Position, path: Path) -> Refusal:
    """The refusal of a path that is too short or too long. Its facts say where the pawn can go."""
    start, die = path[0], position.die
    assert die is not None
    reachable = _ends(start, die, frozenset(position.obstacles))
    squares = f"{die} square{'s' if die > 1 else ''}"
    if not reachable:
        detail = f"The pawn on {start} can't move: obstacles leave it no path of {squares}."
    elif len(path) == 1:
        detail = f"The pawn on {start} must move exactly {squares}."
    else:
        detail = f"You rolled {die}, so list {die + 1} squares including the start, not {len(path)}."
    return Refusal(
        "wrong_length",
        detail,
        square=start,
        die=die,
        steps=len(path) - 1,
        reachable=sorted(reachable),
        obstructed=sorted(_ends_without_obstacles(start, die) - reachable - set(position.obstacles)),
    )


def fall_back(walked: Sequence[str], owners: Mapping[str, int]) -> str:
    """The last free square of `walked`. If none is free, its first square, which the pawn has left."""
    for square in reversed(walked):
        if square not in owners:
            return square
    return walked[0]


def can_move(position: Position, seat: int, die: int) -> bool:
    return _can_go_on((), position.pawns[seat], die, position.obstacles)


def _can_go_on(walked: Path, squares: Sequence[str], steps: int, obstacles: Collection[str]) -> bool:
    """Whether `walked` can enter one of these squares, and then take this many steps more."""
    for square in squares:
        is_open = square not in obstacles and square not in walked
        if is_open and (not steps or _can_go_on((*walked, square), NEIGHBORS[square], steps - 1, obstacles)):
            return True
    return False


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


def _ends(start: str, steps: int, obstacles: Collection[str]) -> frozenset[str]:
    return frozenset(path[-1] for path in _paths((start,), steps, obstacles))


@cache
def _ends_without_obstacles(start: str, steps: int) -> frozenset[str]:
    return _ends(start, steps, ())


def _paths(walked: Path, steps: int, obstacles: Collection[str]) -> Iterator[Path]:
    """Every way to extend `walked` by this many steps, in alphabetical order."""
    for square in NEIGHBORS[walked[-1]]:
        if square not in obstacles and square not in walked:
            if steps == 1:
                yield (*walked, square)
            else:
                yield from _paths((*walked, square), steps - 1, obstacles)
