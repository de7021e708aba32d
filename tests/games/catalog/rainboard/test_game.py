import pytest
from msgspec.structs import replace
from pydantic import ValidationError

from games.catalog.rainboard.events import MoveSkipped, ObstaclePlaced, PawnPlaced
from games.catalog.rainboard.moves import MovePawn, Teleport
from games.catalog.rainboard.options import RainboardOptions
from games.engine.memory import EPOCH
from tests.games.catalog.rainboard.boards import GAME, ORANGE, RED, drawn, play, proceed, walk

FULL = """
    # # # # # # . .
    # # # # # # . .
    O . O . O . O O
    R . R . R R . .
    . . . . . R R O
"""


def test_the_defaults_are_a_group_win_a_player_set_up_and_1000_turns():
    assert RainboardOptions().model_dump() == {"win": "group", "setup": "players", "max_turns": 1000}


def test_options_accept_any_case():
    assert RainboardOptions(win="Line", setup=" RANDOM") == RainboardOptions(win="line", setup="random")


def test_squares_accept_any_case():
    assert MovePawn(path=["A1", "a2 "]).path == ("a1", "a2")
    assert Teleport(square="H8").square == "h8"


@pytest.mark.parametrize("turns", [10, 5000])
def test_the_turn_limit_may_be_set(turns):
    assert GAME.initial(RainboardOptions(max_turns=turns), ["human"] * 2, EPOCH).max_turns == turns


@pytest.mark.parametrize(
    "options",
    [
        *({"max_turns": turns} for turns in (9, 5001, "20", 20.5, True)),
        {"win": "ring"},
        {"setup": 1},
        {"x": 1},
    ],
)
def test_malformed_options_are_rejected(options):
    with pytest.raises(ValidationError):
        RainboardOptions(**options)


@pytest.mark.parametrize("path", [[], ["a0"], ["a9"], ["i1"], ["a11"], [""], [11], "a1", ["a1"] * 65])
def test_a_malformed_path_is_rejected(path):
    with pytest.raises(ValidationError):
        MovePawn(path=path)


def test_everyone_sees_the_same_position():
    position = drawn("R . # . O . . R", turn=12, die=4)
    for seat in (RED, ORANGE, None):
        assert GAME.view(position, seat, {}).model_dump(mode="json") == {
            "phase": "move",
            "turn": 12,
            "die": 4,
            "obstacles": ["c1"],
            "pawns": [["a1", "h1"], ["e1"]],
            "displaced": None,
            "left": [],
        }


def test_a_match_that_ends_during_a_teleport_waits_for_nobody():
    _, position = play(drawn(FULL, die=1), walk("g1 h1"))
    over = GAME.finished(position)
    assert (over.phase, over.die, over.displaced) == ("over", None, ORANGE)
    assert not GAME.waiting_for(over)


def test_a_match_that_ends_during_a_teleport_loses_no_pawn():
    _, position = play(drawn(FULL, die=1), walk("g1 h1"))
    over = GAME.finished(position)
    assert not GAME.miscounts(over)


def test_miscounts_reports_nothing_for_a_complete_board():
    complete = drawn(FULL, die=1)
    assert GAME.miscounts(complete) == []


def test_miscounts_reports_a_lost_pawn():
    complete = drawn(FULL, die=1)
    red, orange = complete.pawns
    assert GAME.miscounts(replace(complete, pawns=(red[1:], orange))) == ["There are 5 red pawns, not 6."]


def test_miscounts_reports_an_extra_pawn():
    complete = drawn(FULL, die=1)
    assert GAME.miscounts(replace(complete, displaced=ORANGE)) == ["There are 7 orange pawns, not 6."]


def test_miscounts_reports_lost_obstacles():
    complete = drawn(FULL, die=1)
    assert GAME.miscounts(replace(complete, obstacles=())) == ["There are 0 obstacles, not 12."]


def test_miscounts_reports_two_pieces_on_one_square():
    complete = drawn(FULL, die=1)
    red, orange = complete.pawns
    assert GAME.miscounts(replace(complete, pawns=((*red[1:], "a4"), orange))) == ["2 pieces share a4."]


def test_miscounts_reports_a_piece_off_the_board():
    complete = drawn(FULL, die=1)
    red, orange = complete.pawns
    assert GAME.miscounts(replace(complete, pawns=((*red[1:], "z9"), orange))) == [
        "A piece is off the board, on 'z9'."
    ]


def narrated(events):
    return [GAME.narrate(event, ["Ada", "Bo"], RainboardOptions()) for event in events]


def test_the_set_up_is_narrated():
    rolls, _ = proceed(GAME.initial(RainboardOptions(), ["human"] * 2, EPOCH), 3, 3, 1, 2)
    assert narrated(
        [*rolls, ObstaclePlaced(square="c3"), PawnPlaced(seat=ORANGE, square="d4", owner=RED)]
    ) == [
        "Ada rolled 3, Bo rolled 3. Those tied for highest roll again.",
        "Ada rolled 1, Bo rolled 2. Bo leads.",
        "The dice placed an obstacle on c3.",
        "Bo placed Ada's pawn on d4.",
    ]


def test_turns_are_narrated():
    rolled, position = proceed(drawn("R . O O . . . .", turn=0), 3)
    stopped, _ = play(position, walk("a1 b1 c1 d1"), 2, 2)
    passed, position = play(position, walk("a1 b1 c1 d1"), 5, 1)
    teleported, _ = play(position, Teleport(square="h8"))
    assert narrated([*rolled, *stopped, *passed, *teleported, MoveSkipped(seat=ORANGE)]) == [
        "Ada rolled 3.",
        "Interference on c1: Ada was stopped by Bo, 2 against 2.",
        "Ada moved from a1 to c1 and fell back to b1.",
        "Interference on c1: Ada got past Bo, 5 against 1.",
        "Ada moved from a1 to d1 and displaced Bo's pawn.",
        "Ada teleported Bo's pawn to h8.",
        "Bo had no legal path, and missed the turn.",
    ]
