"""The bots of Rainboard. Each scores the legal moves, and breaks ties at random."""

from collections.abc import Callable
from random import Random
from typing import TypeVar

from games.catalog.rainboard.board import BIT, Area, area_of, clear_runs
from games.catalog.rainboard.bots.distance import TurnEstimator
from games.catalog.rainboard.bots.evaluation import Evaluator, Landing, RainboardSight, rivals_of
from games.catalog.rainboard.bots.search import Search
from games.catalog.rainboard.moves import MovePawn, PlaceObstacle, PlacePawn, Teleport
from games.engine.shapes import Move

SomeMove = TypeVar("SomeMove", bound=Move)
Placement = PlacePawn | Teleport

# How often `easy` makes a random move.
RANDOM_MOVE_CHANCE = 0.25
# The number of rounds over which the weight of blocking falls to zero.
NORMAL_BLOCKING_ROUNDS, HARD_BLOCKING_ROUNDS = 25, 40
# The search budget of `hard`: it searches this many of the best-scoring moves.
MOVES_SEARCHED = 6
# Kept small, or all the obstacles would be placed in the corners.
OBSTACLES_COMPARED = 4


def easy(sight: RainboardSight, random: Random) -> Move:
    """Considers only its own pawns, and sometimes moves at random."""
    if sight.view.phase == "obstacles":
        return _obstacle(sight, random)
    if sight.view.phase != "move" or random.random() < RANDOM_MOVE_CHANCE:
        return random.choice(sight.choices).move
    evaluator = Evaluator(sight, NORMAL_BLOCKING_ROUNDS)
    return _best_moves(_shuffled(sight, MovePawn, random), evaluator, evaluator.progress)[0]


def normal(sight: RainboardSight, random: Random) -> Move:
    """Regroups its pawns, and teleports the leading rival's pawns away."""
    if sight.view.phase == "obstacles":
        return _obstacle(sight, random)
    if sight.view.phase != "move":
        return _farthest_squares(sight, random)[0]
    evaluator = Evaluator(sight, NORMAL_BLOCKING_ROUNDS)
    return _best_moves(_shuffled(sight, MovePawn, random), evaluator, evaluator.score)[0]


def hard(sight: RainboardSight, random: Random) -> Move:
    """Like `normal`, but also searches the leading rival's reply and its own next move."""
    if sight.view.phase in ("obstacles", "pawns"):
        return normal(sight, random)
    evaluator = Evaluator(sight, HARD_BLOCKING_ROUNDS)
    search = Search(evaluator)
    if sight.view.phase == "teleport":
        others, teleports = _other_pawns(sight), _farthest_squares(sight, random)[:MOVES_SEARCHED]
        return max(teleports, key=lambda move: search.teleport_score(others | BIT[move.square]))
    promising = _best_moves(_shuffled(sight, MovePawn, random), evaluator, evaluator.score)[:MOVES_SEARCHED]
    return _best_moves(promising, evaluator, search.score)[0]


def _shuffled(sight: RainboardSight, kind: type[SomeMove], random: Random) -> list[SomeMove]:
    moves = [choice.move for choice in sight.choices if isinstance(choice.move, kind)]
    random.shuffle(moves)
    return moves


def _best_moves(
    moves: list[MovePawn], evaluator: Evaluator, score: Callable[[Landing], float]
) -> list[MovePawn]:
    return sorted(moves, key=lambda move: -evaluator.expected(move.path, score))


def _obstacle(sight: RainboardSight, random: Random) -> Move:
    if sight.options.win == "group":
        return random.choice(sight.choices).move
    # Keep many runs clear. Seats that share the only clear row keep teleporting each other out of it.
    obstacles = area_of(sight.view.obstacles)
    moves = _shuffled(sight, PlaceObstacle, random)[:OBSTACLES_COMPARED]
    return max(moves, key=lambda move: len(clear_runs(obstacles | BIT[move.square])))


def _farthest_squares(sight: RainboardSight, random: Random) -> list[Placement]:
    """The placements of an opposing pawn, sorted so that the worst for its owner comes first."""
    estimator, others = TurnEstimator(area_of(sight.view.obstacles), sight.options.win), _other_pawns(sight)
    moves: list[Placement] = [*_shuffled(sight, PlacePawn, random), *_shuffled(sight, Teleport, random)]
    return sorted(moves, key=lambda move: -estimator.turns_left(others | BIT[move.square]))


def _other_pawns(sight: RainboardSight) -> Area:
    """The other pawns of the seat whose pawn is being placed."""
    view = sight.view
    owner = rivals_of(sight)[0] if view.displaced is None else view.displaced
    return area_of(view.pawns[owner])


BOTS = {"easy": easy, "normal": normal, "hard": hard}
