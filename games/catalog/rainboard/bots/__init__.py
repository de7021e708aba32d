"""The bots. Each weighs the legal moves by what it sees, and draws lots among the best."""

from collections.abc import Callable
from random import Random

from games.catalog.rainboard.board import BIT, area_of
from games.catalog.rainboard.bots.distance import Ruler
from games.catalog.rainboard.bots.foresight import Foresight
from games.catalog.rainboard.bots.judgment import Judge, Landing, RainboardSight
from games.catalog.rainboard.moves import MovePawn, PlacePawn, Teleport
from games.engine.shapes import Move

# How often `easy` moves without thinking.
CHANCE_OF_A_SLIP = 0.25
# The `hard` bot's budget: it searches this many moves, those that look best at a glance.
MOVES_SEARCHED = 8


def easy(sight: RainboardSight, random: Random) -> Move:
    """Minds its own pawns, and sometimes slips."""
    if sight.view.phase != "move" or random.random() < CHANCE_OF_A_SLIP:
        return random.choice(sight.choices).move
    judge = Judge(sight)
    return _ranked(_moves(sight, random), judge, judge.progress)[0]


def normal(sight: RainboardSight, random: Random) -> Move:
    """Regroups, and teleports the leader's pawns away."""
    if sight.view.phase != "move":
        return _place(sight, random)
    judge = Judge(sight)
    return _ranked(_moves(sight, random), judge, judge.worth)[0]


def hard(sight: RainboardSight, random: Random) -> Move:
    """Also looks at what each of its best moves leaves open, to the leader and to itself."""
    if sight.view.phase != "move":
        return _place(sight, random)
    judge = Judge(sight)
    promising = _ranked(_moves(sight, random), judge, judge.worth)[:MOVES_SEARCHED]
    return _ranked(promising, judge, Foresight(judge).worth)[0]


def _moves(sight: RainboardSight, random: Random) -> list[MovePawn]:
    moves = [choice.move for choice in sight.choices if isinstance(choice.move, MovePawn)]
    random.shuffle(moves)
    return moves


def _ranked(moves: list[MovePawn], judge: Judge, worth: Callable[[Landing], float]) -> list[MovePawn]:
    return sorted(moves, key=lambda move: -judge.expected(move.path, worth))


def _place(sight: RainboardSight, random: Random) -> Move:
    """An obstacle goes anywhere, and an opposing pawn where it leaves its owner most to do."""
    view = sight.view
    if view.phase == "obstacles":
        return random.choice(sight.choices).move
    owner = (sight.seat + 1) % len(view.pawns) if view.displaced is None else view.displaced
    ruler, others = Ruler(area_of(view.obstacles), sight.options.win), area_of(view.pawns[owner])
    moves = [choice.move for choice in sight.choices if isinstance(choice.move, PlacePawn | Teleport)]
    random.shuffle(moves)
    return max(moves, key=lambda move: ruler.turns_left(others | BIT[move.square]))


BOTS = {"easy": easy, "normal": normal, "hard": hard}
