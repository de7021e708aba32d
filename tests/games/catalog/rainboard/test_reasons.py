import pytest

from games.catalog.rainboard.moves import PlacePawn
from games.engine.shapes import Refusal
from tests.games.catalog.rainboard.boards import GAME, ORANGE, RED, drawn, offered, play, walk

WALLED = """
    . . . . . . . .
    # # . . . . . #
    R . # . O # . R
"""


def refused(position, move):
    with pytest.raises(Refusal) as caught:
        play(position, move)
    assert caught.value.facts.keys() == GAME.refusal_facts[caught.value.code].keys()
    return caught.value


def reasons(position):
    """Also checks that each move gets the refusal that is listed for it."""
    listed = GAME.reasons(position, position.to_play)
    for reason in listed:
        assert vars(refused(position, reason.move)) == vars(reason.refusal)
    return [reason.refusal for reason in listed]


def test_a_pawn_that_cannot_move_has_a_reason():
    stuck, _ = reasons(drawn(WALLED, die=2))
    assert stuck.detail == "The pawn on a1 can't move: obstacles leave it no path of 2 squares."
    assert stuck.facts["reachable"] == []


def test_a_pawns_reason_says_where_it_can_go_and_what_obstacles_keep_it_from():
    _, free = reasons(drawn(WALLED, die=2))
    assert free.detail == "The pawn on h1 must move exactly 2 squares."
    assert free.facts == {"square": "h1", "die": 2, "steps": 0, "reachable": ["g2"], "obstructed": ["h3"]}


@pytest.mark.parametrize("die", range(1, 7))
def test_the_reachable_squares_are_the_ends_of_the_legal_moves(die):
    position = drawn(WALLED, die=die)
    said = {(each.facts["square"], end) for each in reasons(position) for end in each.facts["reachable"]}
    assert said == {(choice.move.path[0], choice.move.path[-1]) for choice in offered(position)}


def test_an_empty_square_that_cannot_take_an_obstacle_has_a_reason():
    [reason] = reasons(drawn(". # . . . . . .", phase="obstacles", leader=ORANGE))
    assert (reason.code, reason.facts) == ("walls_off", {"square": "a2", "blocks": "squares"})


def test_an_empty_square_that_would_win_during_set_up_has_a_reason():
    picture = """
        R R R R R . . R
        . . . . . . . .
        O O O O O . . .
    """
    [reason] = reasons(drawn(picture, phase="pawns", win="line"))
    assert (reason.code, reason.facts) == ("would_win", {"square": "f1", "owner": ORANGE})


def test_only_the_seat_to_play_gets_reasons():
    position = drawn(WALLED, die=2)
    assert not GAME.reasons(position, ORANGE)
    assert not GAME.reasons(GAME.finished(position), RED)


@pytest.mark.parametrize(
    ("move", "facts"),
    [
        (walk("e1 e2 e3"), {"square": "e1"}),
        (walk("h1 g1 h3"), {"square": "h3", "previous": "g1"}),
        (walk("h1 g1 f1"), {"square": "f1"}),
        (walk("h1 g1 h1"), {"square": "h1"}),
        (walk("h1 g1"), {"square": "h1", "die": 2, "steps": 1, "reachable": ["g2"], "obstructed": ["h3"]}),
        (PlacePawn(square="d4"), {"phase": "move"}),
    ],
)
def test_a_refused_move_has_facts(move, facts):
    assert refused(drawn(WALLED, die=2), move).facts == facts


@pytest.mark.parametrize(("square", "owner"), [("e1", ORANGE), ("c1", None)])
def test_a_taken_square_says_whose_pawn_is_on_it(square, owner):
    facts = refused(drawn(WALLED, phase="pawns"), PlacePawn(square=square)).facts
    assert facts == {"square": square, "owner": owner}
