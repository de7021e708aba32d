"""Boards drawn as text, and dice with scripted rolls.

Rank 8 is at the top and file a on the left. A capital is a pawn of that color, and # is an obstacle.
"""

import pytest

from games.catalog.rainboard import GAMES
from games.catalog.rainboard.moves import MovePawn
from games.catalog.rainboard.state import Position
from games.engine.dice import Dice
from games.engine.game import Stamp
from games.engine.memory import EPOCH
from games.engine.shapes import Refusal

GAME = GAMES[-1]
RED, ORANGE, YELLOW = range(3)
INITIALS = "ROYGBP"


class LoadedDice(Dice):
    def __init__(self, *rolls):
        self.left = list(rolls)
        self.limits = []

    def below(self, limit):
        self.limits.append(limit)
        return self.left.pop(0) - 1


def drawn(picture, seats=2, **fields):
    """A position from a picture, which may leave out the top ranks. By default, red moves in turn 1."""
    marks = {
        f"{file}{rank}": mark
        for rank, row in enumerate(reversed(picture.strip().splitlines()), start=1)
        for file, mark in zip("abcdefgh", row.split(), strict=True)
    }

    def squares(wanted):
        return tuple(sorted(square for square, mark in marks.items() if mark == wanted))

    defaults = {"win": "group", "random_setup": False, "max_turns": 1000, "phase": "move", "leader": RED}
    turn = 0 if fields.get("phase") in ("obstacles", "pawns") else 1
    pawns = tuple(squares(initial) for initial in INITIALS[:seats])
    return Position(pawns=pawns, obstacles=squares("#"), **defaults | {"turn": turn} | fields)


def walk(squares):
    return MovePawn(path=squares.split())


def after(position, events):
    for event in events:
        position = GAME.evolve(position, event, Stamp(1, EPOCH))
    return position


def play(position, move, *rolls):
    """The events of a move that draws exactly these rolls, and the position after them."""
    dice = LoadedDice(*rolls)
    events = GAME.decide(position, position.to_play, move, dice)
    assert not dice.left
    return events, after(position, events)


def proceed(position, *rolls):
    dice = LoadedDice(*rolls)
    events = GAME.proceed(position, dice, EPOCH)
    assert not dice.left
    return events, after(position, events)


def refusal(position, move):
    """The code of a refusal that draws no dice."""
    with pytest.raises(Refusal) as caught:
        play(position, move)
    assert caught.value.code in GAME.refusals
    return caught.value.code


def offered(position):
    return GAME.legal_moves(position, position.to_play)


def offered_squares(position):
    return [choice.move.square for choice in offered(position)]
