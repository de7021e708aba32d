import pytest
from msgspec.structs import replace

from games.catalog.rainboard.board import SQUARES
from games.catalog.rainboard.events import ObstaclePlaced, PawnPlaced
from games.catalog.rainboard.moves import PlaceObstacle, PlacePawn
from games.catalog.rainboard.options import RainboardOptions
from games.engine.memory import EPOCH, MemoryMatch
from tests.games.catalog.rainboard.boards import (
    GAME,
    ORANGE,
    RED,
    LoadedDice,
    drawn,
    offered,
    offered_squares,
    play,
    proceed,
    refusal,
)


def fresh(seats, **options):
    return GAME.initial(RainboardOptions(**options), ["human"] * seats, EPOCH)


def test_seats_roll_for_the_lead_in_order_and_those_tied_for_highest_roll_again():
    events, position = proceed(fresh(4), 5, 2, 5, 5, 3, 6, 6, 1, 2)
    assert [([(each.seat, each.roll) for each in event.rolls], event.leader) for event in events] == [
        ([(0, 5), (1, 2), (2, 5), (3, 5)], None),
        ([(0, 3), (2, 6), (3, 6)], None),
        ([(2, 1), (3, 2)], 3),
    ]
    assert GAME.waiting_for(position) == (3,)


def test_a_tie_below_the_highest_roll_is_not_rolled_again():
    assert proceed(fresh(3), 2, 4, 2)[1].leader == 1


@pytest.mark.parametrize(("seats", "obstacles"), [(2, 12), (3, 9), (4, 6), (5, 3), (6, 0)])
def test_the_leader_begins_each_phase_and_play_goes_to_the_next_seat(seats, obstacles):
    position, log = replace(fresh(seats), leader=1), []
    while position.phase != "move":
        events, position = play(position, offered(position)[-1].move)
        log += events
    assert [(event.type, event.seat) for event in log] == [
        *(("obstacle_placed", (1 + number) % seats) for number in range(obstacles)),
        *(("pawn_placed", (1 + number) % seats) for number in range(6 * seats)),
    ]
    assert all(event.owner == (event.seat + 1) % seats for event in log[obstacles:])
    _, position = proceed(position, 4)
    assert (GAME.waiting_for(position), position.turn, position.die) == ((1,), 1, 4)
    assert not GAME.miscounts(position)


def test_an_obstacle_on_a_taken_square_is_refused():
    assert refusal(drawn("# . . . . . . .", phase="obstacles"), PlaceObstacle(square="a1")) == "square_taken"


def test_a_pawn_cannot_be_placed_on_a_taken_square():
    position = drawn("# R O . . . . .", phase="pawns")
    for square in ("a1", "b1", "c1"):
        assert refusal(position, PlacePawn(square=square)) == "square_taken"
    assert len(offered(position)) == 61


def test_an_obstacle_may_not_wall_in_a_corner():
    position = drawn(". # . . . . . .", phase="obstacles")
    assert refusal(position, PlaceObstacle(square="a2")) == "walls_off"
    assert set(SQUARES) - set(offered_squares(position)) == {"a2", "b1"}


def test_an_obstacle_may_not_close_a_wall_even_a_diagonal_one():
    picture = """
        # . . . . . . .
        . . . . . . . .
        . . # . . . . .
        . . . # . . . .
    """
    assert refusal(drawn(picture, phase="obstacles"), PlaceObstacle(square="b3")) == "walls_off"


ONE_CLEAR_RUN = """
    . . # . . . . .
    . . . . # . . .
    . . . # . . # .
    # . . . . # . .
    . . # . . . . #
    . # . . # . . .
    . . . . . # . .
    . . . . . . . .
"""


def test_under_line_the_last_run_of_six_must_stay_clear():
    position = drawn(ONE_CLEAR_RUN, phase="obstacles", win="line")
    assert refusal(position, PlaceObstacle(square="e1")) == "walls_off"
    assert [square for square in offered_squares(position) if square[1] == "1"] == ["a1", "b1", "g1", "h1"]


def test_under_group_the_last_run_of_six_may_be_blocked():
    assert "e1" in offered_squares(drawn(ONE_CLEAR_RUN, phase="obstacles", win="group"))


@pytest.mark.parametrize(
    ("win", "winning"), [("group", {"a2", "b2", "c2", "d2", "e2", "f1"}), ("line", {"f1"})]
)
def test_a_pawn_may_not_be_placed_so_that_it_wins(win, winning):
    picture = """
        R . R . R . R R
        . . . . . . . .
        . . . . . . . .
        O O O O O . . .
    """
    position = drawn(picture, phase="pawns", win=win)
    for square in winning:
        assert refusal(position, PlacePawn(square=square)) == "would_win"
    assert set(SQUARES) - set(position.owners()) - set(offered_squares(position)) == winning
    assert play(position, PlacePawn(square="g1"))[0] == [PawnPlaced(seat=RED, square="g1", owner=ORANGE)]


def test_the_dice_pick_an_obstacle_from_the_legal_squares_in_alphabetical_order():
    position, dice = drawn(". # . . . . . .", phase="obstacles", random_setup=True), LoadedDice(2)
    assert GAME.proceed(position, dice, EPOCH) == [ObstaclePlaced(square="a3")]
    assert dice.limits == [62]


def test_the_dice_never_place_a_pawn_so_that_it_wins():
    picture = """
        O . . . . . . .
        O . . . . . . R
        O . . . . . . .
        O . . . . . . R
        O . . R . R . R
    """
    position = drawn(picture, phase="pawns", random_setup=True)
    assert proceed(position, 1)[0] == [PawnPlaced(square="a7", owner=ORANGE)]


@pytest.mark.parametrize("win", ["group", "line"])
@pytest.mark.parametrize("seats", range(2, 7))
def test_a_random_set_up_is_done_when_the_match_starts(seats, win):
    match = MemoryMatch(GAME, people=seats, options={"setup": "random", "win": win}, seed=win)
    position = match.table.state
    assert (position.phase, position.turn, position.to_play) == ("move", 1, position.leader)
    assert not GAME.miscounts(position)


@pytest.mark.parametrize("win", ["group", "line"])
@pytest.mark.parametrize("seats", [2, 6])
def test_players_who_crowd_one_corner_still_always_have_a_legal_move(seats, win):
    position = replace(fresh(seats, win=win), leader=RED)
    while position.phase != "move":
        nearest = min(offered(position), key=lambda choice: sum(map(ord, choice.move.square)))
        _, position = play(position, nearest.move)
    assert GAME.outcome(position) is None
