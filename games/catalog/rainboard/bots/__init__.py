"""The bots. Each weighs the legal moves by what it sees, and draws lots among the best."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from games.catalog.rainboard.board import BIT, Area, area_of, clear_runs
from games.catalog.rainboard.bots.distance import Ruler
from games.catalog.rainboard.bots.evaluation import Judge, Landing, RainboardSight
from games.catalog.rainboard.bots.search import Foresight
from games.catalog.rainboard.moves import MovePawn, PlaceObstacle, PlacePawn, Teleport
from games.engine.shapes import Move

SomeMove = TypeVar("SomeMove", bound=Move)
Placement = PlacePawn | Teleport

# How often `easy` moves without thinking.
CHANCE_OF_A_SLIP = 0.25
# The rounds over which the wish to block the leader fades away.
NORMAL_SPITE, HARD_SPITE = 25, 40
# The `hard` bot's budget: it searches this many moves, those that look best at a glance.
MOVES_SEARCHED = 6
# Few, so that the obstacles don't all end up in the corners.
OBSTACLES_COMPARED = 4


def easy(sight: RainboardSight, random: Random) -> Move:
    """Minds its own pawns, and sometimes slips."""
    if sight.view.phase == "obstacles":
        return _obstacle(sight, random)
    if sight.view.phase != "move" or random.random() < CHANCE_OF_A_SLIP:
        return random.choice(sight.choices).move
    judge = Judge(sight, NORMAL_SPITE)
    return _best_moves(_shuffled(sight, MovePawn, random), judge, judge.progress)[0]


def normal(sight: RainboardSight, random: Random) -> Move:
    """Regroups, and teleports the leader's pawns away."""
    if sight.view.phase == "obstacles":
        return _obstacle(sight, random)
    if sight.view.phase != "move":
        return _farthest_squares(sight, random)[0]
    judge = Judge(sight, NORMAL_SPITE)
    return _best_moves(_shuffled(sight, MovePawn, random), judge, judge.worth)[0]


def hard(sight: RainboardSight, random: Random) -> Move:
    """Also looks at what each of its best moves leaves open, to the leader and to itself."""
    if sight.view.phase in ("obstacles", "pawns"):
        return normal(sight, random)
    judge = Judge(sight, HARD_SPITE)
    foresight = Foresight(judge)
    if sight.view.phase == "teleport":
        others, exiles = _other_pawns(sight), _farthest_squares(sight, random)[:MOVES_SEARCHED]
        return max(exiles, key=lambda move: foresight.worth_of_exile(others | BIT[move.square]))
    promising = _best_moves(_shuffled(sight, MovePawn, random), judge, judge.worth)[:MOVES_SEARCHED]
    return _best_moves(promising, judge, foresight.worth)[0]


def _shuffled(sight: RainboardSight, kind: type[SomeMove], random: Random) -> list[SomeMove]:
    moves = [choice.move for choice in sight.choices if isinstance(choice.move, kind)]
    random.shuffle(moves)
    return moves


def _best_moves(moves: list[MovePawn], judge: Judge, worth: Callable[[Landing], float]) -> list[MovePawn]:
    return sorted(moves, key=lambda move: -judge.expected(move.path, worth))


def _obstacle(sight: RainboardSight, random: Random) -> Move:
    if sight.options.win == "group":
        return random.choice(sight.choices).move
    # Seats that must share the only clear row keep teleporting each other out of it, so leave them room.
    obstacles = area_of(sight.view.obstacles)
    moves = _shuffled(sight, PlaceObstacle, random)[:OBSTACLES_COMPARED]
    return max(moves, key=lambda move: len(clear_runs(obstacles | BIT[move.square])))


def _farthest_squares(sight: RainboardSight, random: Random) -> list[Placement]:
    """The ways to put an opposing pawn down, first those that leave its owner most to do."""
    ruler, others = Ruler(area_of(sight.view.obstacles), sight.options.win), _other_pawns(sight)
    moves: list[Placement] = [*_shuffled(sight, PlacePawn, random), *_shuffled(sight, Teleport, random)]
    return sorted(moves, key=lambda move: -ruler.turns_left(others | BIT[move.square]))


def _other_pawns(sight: RainboardSight) -> Area:
    """The pawns of the seat whose pawn is being put down."""
    view = sight.view
    owner = (sight.seat + 1) % len(view.pawns) if view.displaced is None else view.displaced
    return area_of(view.pawns[owner])


BOTS = {"easy": easy, "normal": normal, "hard": hard}
