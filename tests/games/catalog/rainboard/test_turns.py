import pytest
from msgspec.structs import replace

from games.catalog.rainboard.events import Interference, MoveSkipped, PawnMoved, PawnTeleported, RolledToMove
from games.catalog.rainboard.moves import PlaceObstacle, PlacePawn, Teleport
from games.engine.game import Outcome
from tests.games.catalog.rainboard.boards import (
    GAME,
    ORANGE,
    RED,
    YELLOW,
    drawn,
    offered_squares,
    play,
    proceed,
    refusal,
    walk,
)

CORNER = """
    . . . . . . . O
    . # . . . . . .
    R . . . . . . .
"""
WALLED_IN = """
    # # . . . . . .
    R . # . . . . O
"""


@pytest.mark.parametrize(
    ("path", "code"),
    [
        ("b1 c1 d1 e1", "not_your_pawn"),
        ("h3 h4 h5 h6", "not_your_pawn"),
        ("a1", "wrong_length"),
        ("a1 b1 c1", "wrong_length"),
        ("a1 b1 c1 d1 e1", "wrong_length"),
        ("a1 b1 c2 c3", "not_adjacent"),
        ("a1 c1 d1 e1", "not_adjacent"),
        ("a1 a1 b1 c1", "not_adjacent"),
        ("a1 h1 g1 f1", "not_adjacent"),
        ("a1 b1 b2 b3", "obstacle"),
        ("a1 b1 c1 b1", "revisits_square"),
        ("a1 b1 a1 a2", "revisits_square"),
    ],
)
def test_an_illegal_path_is_refused(path, code):
    assert refusal(drawn(CORNER, die=3), walk(path)) == code


def test_a_path_may_not_end_on_an_obstacle():
    assert refusal(drawn(CORNER, die=2), walk("a1 b1 b2")) == "obstacle"


def test_a_path_may_not_loop_to_its_start():
    assert refusal(drawn("R . . . . . . O", die=4), walk("a1 a2 b2 b1 a1")) == "revisits_square"


def test_the_whole_path_is_checked_before_any_interference_is_rolled():
    assert refusal(drawn("R O . # . . . .", die=3), walk("a1 b1 c1 d1")) == "obstacle"


@pytest.mark.parametrize("phase", ["obstacles", "pawns", "move", "teleport"])
def test_each_phase_takes_one_kind_of_move(phase):
    moves = {
        "obstacles": PlaceObstacle(square="d4"),
        "pawns": PlacePawn(square="d4"),
        "move": walk("a1 a2"),
        "teleport": Teleport(square="d4"),
    }
    del moves[phase]
    assert {refusal(drawn(CORNER, phase=phase, die=1), move) for move in moves.values()} == {"wrong_phase"}


def test_a_path_may_turn():
    path = ("a1", "b1", "c1", "c2", "c3", "b3")
    events, position = play(drawn(CORNER, die=5), walk(" ".join(path)))
    assert events == [PawnMoved(seat=RED, path=path, reached="b3", rests="b3", displaced=None)]
    assert position.pawns == (("b3",), ("h3",))


def test_the_next_seat_rolls_after_a_move():
    _, position = play(drawn(CORNER, die=1), walk("a1 b1"))
    events, position = proceed(position, 6)
    assert events == [RolledToMove(seat=ORANGE, turn=2, die=6)]
    assert GAME.waiting_for(position) == (ORANGE,)
    assert proceed(position)[0] == ()


@pytest.mark.parametrize(
    ("row", "rolls", "reached", "rests"),
    [
        pytest.param("R R . R . . . .", (), "e1", "e1", id="own pawns are passed freely"),
        pytest.param("R . . . R . . .", (), "e1", "d1", id="ending on an own pawn falls back"),
        pytest.param("R . R R R . . .", (), "e1", "b1", id="it falls back past several own pawns"),
        pytest.param("R R R R R . . .", (), "e1", "a1", id="it falls back as far as the start"),
        pytest.param("R . . O R . . .", (2, 1), "e1", "c1", id="it falls back past a beaten pawn"),
        pytest.param("R . O . . . . .", (4, 3), "e1", "e1", id="a higher roll goes on"),
        pytest.param("R . O . . . . .", (3, 4), "c1", "b1", id="a lower roll falls back"),
        pytest.param("R . O . . . . .", (6, 6), "c1", "b1", id="a tie falls back"),
        pytest.param("R O . . . . . .", (1, 2), "b1", "a1", id="a loss can fall back to the start"),
        pytest.param("R . R O . . . .", (1, 2), "d1", "b1", id="a loss falls back behind an own pawn"),
        pytest.param(
            "R . O O . . . .", (2, 1, 1, 2), "d1", "b1", id="a loss falls back behind a beaten pawn"
        ),
        pytest.param(
            "R O . O . . . .", (2, 1, 1, 2), "d1", "c1", id="a loss stops on the latest free square"
        ),
        pytest.param("R O . O O . . .", (1, 2), "b1", "a1", id="a loss ends the turn at once"),
    ],
)
def test_a_pawn_stops_on_the_last_free_square_that_it_reached(row, rolls, reached, rests):
    before = drawn(row, die=4)
    events, position = play(before, walk("a1 b1 c1 d1 e1"), *rolls)
    assert (events[-1].reached, events[-1].rests) == (reached, rests)
    assert position.pawns == ((rests, *before.pawns[RED][1:]), before.pawns[ORANGE])
    assert position.between_turns


def test_interferences_come_in_order_and_the_mover_rolls_before_the_defender():
    events, _ = play(drawn("R Y O . . . . .", seats=3, die=3), walk("a1 b1 c1 d1"), 5, 2, 3, 4)
    assert events[:-1] == [
        Interference(seat=RED, square="b1", defender=YELLOW, mover_roll=5, defender_roll=2, passed=True),
        Interference(seat=RED, square="c1", defender=ORANGE, mover_roll=3, defender_roll=4, passed=False),
    ]


def test_ending_on_an_opposing_pawn_takes_its_square_without_a_roll():
    events, position = play(drawn("R . O O # . . .", die=2), walk("a1 b1 c1"))
    assert [event.displaced for event in events] == [ORANGE]
    view = GAME.view(position, None, {})
    assert (view.phase, view.pawns, view.displaced) == ("teleport", (("c1",), ("d1",)), ORANGE)


def test_the_turn_waits_for_the_mover_to_teleport_a_displaced_pawn():
    _, position = play(drawn("R . O O # . . .", die=2), walk("a1 b1 c1"))
    assert GAME.waiting_for(position) == (RED,)
    assert proceed(position)[0] == ()


def test_a_displaced_pawn_can_go_only_to_an_empty_square():
    _, position = play(drawn("R O O O # . . .", die=2), walk("a1 b1 c1"), 6, 1)
    for square in ("b1", "c1", "e1"):
        assert refusal(position, Teleport(square=square)) == "square_taken"
    assert len(offered_squares(position)) == 60


def test_a_displaced_pawn_may_go_to_the_square_that_the_mover_left():
    _, position = play(drawn("R O O O # . . .", die=2), walk("a1 b1 c1"), 6, 1)
    events, position = play(position, Teleport(square="a1"))
    assert events == [PawnTeleported(seat=RED, owner=ORANGE, square="a1")]
    assert (position.pawns, position.displaced) == ((("c1",), ("b1", "d1", "a1")), None)
    assert position.between_turns


def test_a_turn_without_a_legal_path_is_skipped_and_logged():
    events, position = proceed(drawn(WALLED_IN, turn=0), 2)
    assert events == [RolledToMove(seat=RED, turn=1, die=2), MoveSkipped(seat=RED)]
    assert proceed(position, 3)[0] == [RolledToMove(seat=ORANGE, turn=2, die=3)]


def test_a_turn_is_not_skipped_while_any_pawn_has_a_path():
    position = drawn(WALLED_IN, turn=0)
    assert len(proceed(position, 1)[0]) == 1
    assert len(proceed(replace(position, pawns=(("a1", "e5"), ("h1",))), 2)[0]) == 1


@pytest.mark.parametrize(
    ("squares", "patterns"),
    [
        ("a1 b1 c1 d1 e1 f1", {"group", "line"}),
        ("h3 h4 h5 h6 h7 h8", {"group", "line"}),
        ("a1 a2 a3 b1 b2 b3", {"group"}),
        ("c3 c4 d4 d5 e5 e6", {"group"}),
        ("a1 b1 c1 d1 e1 g1", set()),
        ("a1 b1 c1 d2 e2 f2", set()),
        ("a1 b1 c1 f5 g5 h5", set()),
        ("a6 a7 a8 b1 b2 b3", set()),
        ("a1 b1 c1 f1 g1 h1", set()),
    ],
)
def test_only_a_complete_group_or_line_wins(squares, patterns):
    for win in ("group", "line"):
        position = replace(drawn(CORNER, win=win), pawns=(tuple(squares.split()), ()))
        assert GAME.outcome(position) == (Outcome((RED,), "regrouped") if win in patterns else None)


def test_falling_back_can_win():
    _, position = play(drawn("R R R R R . . R", die=3), walk("h1 g1 f1 e1"))
    assert GAME.outcome(position) == Outcome((RED,), "regrouped")


RACE = """
    O O O O O . . .
    . . . . . . . .
    R R R R R O R .
"""


def test_a_win_is_not_checked_before_the_teleport():
    _, position = play(drawn(RACE, die=1), walk("g1 f1"))
    assert GAME.outcome(position) is None


def test_the_mover_wins_if_a_teleport_leaves_both_seats_regrouped():
    _, position = play(drawn(RACE, die=1), walk("g1 f1"))
    _, position = play(position, Teleport(square="f3"))
    assert GAME.outcome(position) == Outcome((RED,), "regrouped")


def test_a_teleport_that_completes_the_owners_pattern_wins_for_the_owner():
    _, position = play(drawn(RACE, die=3), walk("e1 e2 f2 f1"))
    assert GAME.outcome(play(position, Teleport(square="f3"))[1]) == Outcome((ORANGE,), "regrouped")
    assert GAME.outcome(play(position, Teleport(square="g3"))[1]) is None


def test_the_last_turn_is_played_out_and_then_the_match_is_drawn():
    position = drawn(RACE, die=3, turn=11, max_turns=11)
    assert GAME.outcome(position) is None
    assert GAME.outcome(play(position, walk("g1 g2 g3 g4"))[1]) == Outcome((), "turn_limit")
    assert GAME.outcome(play(replace(position, max_turns=12), walk("g1 g2 g3 g4"))[1]) is None


def test_a_win_in_the_last_turn_counts():
    _, position = play(drawn(RACE, die=3, turn=11, max_turns=11), walk("g1 g2 f2 e2"))
    assert GAME.outcome(position) == Outcome((RED,), "regrouped")


def test_a_skipped_turn_counts_toward_the_limit():
    _, position = proceed(drawn(WALLED_IN, turn=10, max_turns=11), 6)
    assert GAME.outcome(position) == Outcome((), "turn_limit")
