from itertools import product

import pytest

from games.catalog.rainboard.moves import MovePawn
from games.engine.shapes import Refusal
from tests.games.catalog.rainboard.boards import GAME, ORANGE, LoadedDice, drawn, offered, play, walk

CROWD = """
    . O . R . . . .
    . . # O . . . .
    O R R . O . . .
    . O . # . . . .
"""


def test_each_label_describes_the_result_of_its_path():
    picture = """
        # . . . . . . .
        O O . . . . . .
        R . R # . . . .
    """
    listed = [(" ".join(choice.move.path), choice.label) for choice in offered(drawn(picture, die=2))]
    assert listed == [
        ("a1 b1 b2", "Move a1 to b2 and teleport the pawn there"),
        ("a1 b1 c1", "Move a1 to c1 and fall back to b1"),
        ("c1 b1 a1", "Move c1 to a1 and fall back to b1"),
        ("c1 b1 b2", "Move c1 to b2 and teleport the pawn there"),
        ("c1 c2 c3", "Move c1 to c3"),
        ("c1 c2 d2", "Move c1 to d2"),
    ]


def test_a_label_counts_the_interferences():
    labels = {choice.move.path[-1]: choice.label for choice in offered(drawn("R O O . . . . .", die=3))}
    assert labels["d1"] == "Move a1 to d1 through 2 Interferences"
    labels = {choice.move.path[-1]: choice.label for choice in offered(drawn("R O . . . . . .", die=2))}
    assert labels["c1"] == "Move a1 to c1 through 1 Interference"


def test_a_legal_path_that_is_not_listed_is_accepted():
    position, unlisted = drawn("R . . . . . . O", die=2), walk("a1 b1 b2")
    assert unlisted not in [choice.move for choice in offered(position)]
    assert play(position, unlisted)[1].pawns[0] == ("b2",)


def test_a_seat_has_no_legal_moves_out_of_turn():
    position = drawn(CROWD, die=2)
    assert GAME.legal_moves(position, ORANGE) == ()


def test_a_finished_match_has_no_legal_moves():
    position = drawn(CROWD, die=2)
    assert offered(GAME.finished(position)) == ()


def accepted_paths(position):
    """Tries every sequence of directions, and wins every Interference."""
    for start, steps in product(
        position.pawns[0], product([(0, 1), (0, -1), (1, 0), (-1, 0)], repeat=position.die)
    ):
        path = [start]
        for across, up in steps:
            path.append(chr(ord(path[-1][0]) + across) + chr(ord(path[-1][1]) + up))
        try:
            yield tuple(path), GAME.decide(position, 0, MovePawn(path=path), LoadedDice(*[6, 1] * 5))
        except (Refusal, ValueError):
            continue


@pytest.mark.parametrize("die", range(1, 7))
def test_the_list_has_the_first_path_with_fewest_interferences_for_each_result(die):
    position, results = drawn(CROWD, die=die), {}
    for path, (*interferences, moved) in accepted_paths(position):
        preview = {"interferences": len(interferences), "rests": moved.rests}
        preview["teleports"] = moved.displaced is not None
        results.setdefault((path[0], path[-1], moved.rests), []).append((len(interferences), path, preview))
    expected = sorted(min(paths)[1:] for paths in results.values())
    listed = [
        (choice.move.path, choice.preview.model_dump(exclude={"risks"})) for choice in offered(position)
    ]
    assert listed == expected


@pytest.mark.parametrize("die", range(2, 7))
def test_a_preview_says_what_losing_each_interference_does(die):
    position = drawn(CROWD, die=die)
    assert any(choice.preview.risks for choice in offered(position))
    for choice in offered(position):
        assert len(choice.preview.risks) == choice.preview.interferences
        for won, risk in enumerate(choice.preview.risks):
            (*_, lost, moved), _ = play(position, choice.move, *[6, 1] * won, 3, 3)
            assert (lost.square, lost.defender, moved.rests) == (
                risk.square,
                risk.defender,
                risk.falls_back_to,
            )
