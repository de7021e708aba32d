"""Rules 2: a seat that resigns leaves the board."""

from random import Random

import pytest
from msgspec.structs import replace

from games.catalog.rainboard import GAMES
from games.catalog.rainboard.board import area_of, is_regrouped
from games.catalog.rainboard.moves import PlaceObstacle, PlacePawn
from games.engine.game import Outcome
from games.engine.lifecycle import Resign
from games.engine.scheduling import sight
from games.engine.table import waiting_for
from games.engine.verifier import verify
from games.testing import play as at_random
from games.testing.matches import SampleMatch
from tests.games.catalog.rainboard.boards import (
    GAME,
    ORANGE,
    RED,
    YELLOW,
    drawn,
    offered,
    offered_squares,
    play,
    proceed,
    walk,
)

RULES_1 = GAMES[0]
GREEN = 3
EMPTY = ". . . . . . . ."
# Red regroups by taking f1 from orange.
THREE = """
    # # # # # # # #
    # . . . . . . .
    Y . Y . Y . Y Y
    O . O . O . O O
    Y . . . . . . .
    R R R R R O R .
"""
RANDOM_SETUP = {"setup": "random"}


def placed(position, count):
    """The events of this many placements, and the position after them."""
    events, random = [], Random(1)
    for _ in range(count):
        move = PlaceObstacle if position.phase == "obstacles" else PlacePawn
        [event], position = play(position, move(square=random.choice(offered_squares(position))))
        events.append(event)
    return events, position


def next_turns(position, count):
    """The seat and the number of each of the next turns."""
    turns = []
    for _ in range(count):
        [rolled], position = proceed(position, 1)
        turns.append((rolled.seat, rolled.turn))
        quiet = next(choice.move for choice in offered(position) if not choice.preview.teleports)
        _, position = play(position, quiet)
    return turns


def teleporting():
    return play(drawn(THREE, seats=3, die=1), walk("g1 f1"))[1]


def test_everyone_sees_that_a_leavers_pawns_are_gone():
    position = GAME.left(drawn(THREE, seats=3, die=1), ORANGE)
    for seat in (RED, ORANGE, None):
        view = GAME.view(position, seat, {})
        assert (view.left, [len(pawns) for pawns in view.pawns]) == ((ORANGE,), [6, 0, 6])


def test_the_mover_keeps_the_roll_and_can_use_the_freed_squares():
    position = GAME.left(drawn(THREE, seats=3, die=1), ORANGE)
    assert (GAME.waiting_for(position), position.die) == ((RED,), 1)
    assert "Move g1 to f1" in [choice.label for choice in offered(position)]


def test_a_leavers_turns_are_skipped_and_not_counted():
    position = GAME.left(drawn(THREE, seats=3), ORANGE)
    assert next_turns(position, 4) == [(YELLOW, 2), (RED, 3), (YELLOW, 4), (RED, 5)]


def test_leaving_with_the_die_rolled_ends_the_turn():
    position = GAME.left(drawn(THREE, seats=3, die=4), RED)
    assert next_turns(position, 3) == [(ORANGE, 2), (YELLOW, 3), (ORANGE, 4)]


def test_the_seat_after_a_leader_who_has_left_moves_first():
    position = GAME.left(drawn(THREE, seats=3, turn=0, leader=YELLOW), YELLOW)
    assert next_turns(position, 1) == [(RED, 1)]


def test_a_displaced_pawn_returns_to_its_square_if_the_mover_leaves():
    position = GAME.left(teleporting(), RED)
    assert sorted(position.pawns[ORANGE]) == sorted(drawn(THREE, seats=3).pawns[ORANGE])
    assert (GAME.miscounts(position), GAME.outcome(position)) == ([], None)
    assert next_turns(position, 1) == [(ORANGE, 2)]


def test_the_turn_is_complete_if_the_displaced_pawns_owner_leaves():
    position = GAME.left(teleporting(), ORANGE)
    assert (position.displaced, GAME.miscounts(position)) == (None, [])
    assert GAME.outcome(position) == Outcome((RED,), "regrouped")


def test_a_teleport_goes_on_if_a_third_seat_leaves():
    position = GAME.left(teleporting(), YELLOW)
    assert (GAME.waiting_for(position), position.displaced) == ((RED,), ORANGE)
    assert "a2" in offered_squares(position)


def test_miscounts_reports_a_leavers_pawns():
    assert GAME.miscounts(drawn(THREE, seats=3, left=(ORANGE,))) == ["There are 6 orange pawns, not 0."]


@pytest.mark.parametrize(
    ("leaver", "placers"),
    [
        (RED, [ORANGE, YELLOW, GREEN, ORANGE, YELLOW]),
        (ORANGE, [YELLOW, GREEN, RED, YELLOW, GREEN]),
        (YELLOW, [ORANGE, GREEN, RED, ORANGE, GREEN]),
    ],
)
def test_those_who_stay_place_the_remaining_obstacles(leaver, placers):
    _, position = placed(drawn(EMPTY, seats=4, phase="obstacles"), 1)
    events, position = placed(GAME.left(position, leaver), 5)
    assert ([event.seat for event in events], position.phase) == (placers, "pawns")


def test_the_seat_before_a_leaver_places_the_pawns_of_the_seat_after():
    _, position = placed(drawn(EMPTY, seats=4, phase="pawns"), 1)
    events, position = placed(GAME.left(position, ORANGE), 18)
    assert [(event.seat, event.owner) for event in events] == [
        (RED, YELLOW),
        (YELLOW, GREEN),
        (GREEN, RED),
    ] * 6
    assert position.between_turns


def test_the_set_up_ends_if_only_a_leavers_pawn_was_missing():
    _, position = placed(drawn(EMPTY, seats=3, phase="pawns"), 17)
    assert next_turns(GAME.left(position, RED), 1) == [(ORANGE, 1)]


@pytest.mark.parametrize("level", ["normal", "hard"])
def test_a_bot_places_a_pawn_far_from_those_of_the_next_seat_in_play(level):
    match = SampleMatch(GAME, "far", people=3)
    position = drawn("Y Y . . . . . .\nY Y . R R R R R", seats=3, phase="pawns", left=(ORANGE,))
    seen = sight(GAME, replace(match.table, state=position), RED)
    assert {GAME.bots[level](seen, Random(seed)).square for seed in range(3)} == {"h8"}


def test_the_next_turn_begins_when_the_awaited_seat_is_resigned_for_timeouts():
    """With this seed, the bot's move at the third timeout displaces a pawn."""
    match = SampleMatch(GAME, "clock 0", people=3, options=RANDOM_SETUP, turn_seconds=5)
    while len(match.people) == 3:
        entries = match.step()
    types = [entry.type for entry in entries if entry.type not in ("interference", "host_changed")]
    assert types == ["pawn_moved", "seat_resigned", "rolled_to_move"]
    assert waiting_for(GAME, match.table)


def test_a_fork_from_before_a_resignation_has_the_leaver_and_one_from_after_does_not():
    match = SampleMatch(GAME, "forks", people=3, options=RANDOM_SETUP)
    before = match.fork()
    match.act(ORANGE, Resign())
    after = match.fork()
    assert (before.people, len(before.state.pawns[ORANGE])) == ([RED, ORANGE, YELLOW], 6)
    assert (after.people, after.state) == ([RED, YELLOW], match.state)


def test_under_rules_1_a_bot_plays_the_leavers_pawns():
    match = SampleMatch(RULES_1, "stand-in", people=3, options=RANDOM_SETUP)
    leaver, before = match.state.to_play, match.state
    match.act(leaver, Resign())
    assert match.state == before
    assert match.step()[0].seat == leaver


@pytest.mark.parametrize("seats", range(2, 7))
@pytest.mark.parametrize("setup", ["players", "random"])
def test_with_nobody_leaving_both_rules_give_the_same_dice_and_events(seats, setup):
    def events(game):
        match = SampleMatch(
            game, f"same {seats}", people=seats - 1, bots=["normal"], options={"setup": setup}
        )
        log = at_random.play(match, Random(seats), 50).log
        return [(entry.type, entry.seat, entry.data) for entry in log[1:]]

    assert events(GAME) == events(RULES_1)


def resign_at_random(match, random):
    """Often the leaver is the awaited seat, or the owner of the displaced pawn."""
    involved = [seat for seat in (match.state.to_play, match.state.displaced) if seat in match.people]
    match.act(random.choice(involved * 2 + match.people), Resign())


def assert_sound(match):
    resigned = {number for number, seat in enumerate(match.table.seats) if seat.resigned}
    assert (GAME.miscounts(match.state), set(match.state.left)) == ([], resigned)
    if match.is_active:
        [awaited] = waiting_for(GAME, match.table)
        assert awaited not in resigned


def play_with_leavers(seed):
    """People leave at random moments, until two seats or one person remain. All play like bots."""
    random = Random(seed)
    seats, bots = random.randint(4, 6), random.choice([[], ["normal"]])
    match = SampleMatch(GAME, f"leavers {seed}", people=seats - len(bots), bots=bots)
    chances = {"obstacles": 0.1, "pawns": 0.03, "move": 0.05, "teleport": 0.5}
    while match.is_active:
        if len(match.table.unresigned) > 2 and random.random() < chances[match.state.phase]:
            resign_at_random(match, random)
        elif (seat := match.state.to_play) in match.people:
            level = "easy" if match.state.phase == "move" else "normal"
            match.act(seat, GAME.bots[level](sight(GAME, match.table, seat), random))
        else:
            match.step()
        assert_sound(match)
    return match


@pytest.mark.parametrize("seed", range(8))
def test_those_who_stay_finish_with_a_true_winner_whenever_others_leave(seed):
    match = play_with_leavers(seed)
    [winner] = match.table.outcome.winners
    assert match.state.left
    assert match.table.outcome.reason == "regrouped"
    assert is_regrouped(area_of(match.state.pawns[winner]), "group")
    assert verify(match.log, lambda id, rules: GAME).is_proved
