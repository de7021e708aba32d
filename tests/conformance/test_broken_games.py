"""Each check fails a game that has one fault, and says what the fault is."""

from itertools import count
from typing import Literal

import pytest
from msgspec.structs import replace
from oysters.game import Oysters
from oysters.moves import Bid, Compare
from oysters.state import MAX_BID
from oysters.view import SeenCard

from games.catalog.rainboard.game import Rainboard
from games.engine.game import Outcome, Reason
from games.engine.shapes import Event, FreeText, Refusal
from games.testing import CHECKS, CheckFailed, check_game
from games.testing.checks.replay import matches_end_for_a_listed_reason
from tests.conformance.example import edited
from tests.conformance.small_games import (
    Diary,
    DiaryWithReturns,
    Draw,
    Drawn,
    Hand,
    HighCard,
    HighCardWithLeavers,
    Shuffled,
    Written,
    changed,
)

# A source of values that a game must not depend on.
CALLS = count(1)


class DrawnWithUndeclaredSecret(Event):
    type: Literal["drawn"] = "drawn"


class DrawnForChangingReaders(Drawn):
    def is_readable_by(self, seat):
        return next(CALLS) % 4 == 0


class WrittenInPublic(Written):
    words: str


def fistful(old, new):
    return lambda: edited(old, new)


def high_card(**attributes):
    return lambda: changed(HighCard, **attributes)


def evolve_with_a_counter(game, *arguments):
    return replace(Rainboard.evolve(game, *arguments), max_turns=1000 + next(CALLS))


def with_reason(move, code="no_such_opponent", facts=lambda state: {}):
    """Oysters, where the awaited seat gets one reason. `move` is a function of that seat."""

    def reasons(self, state, seat):
        return [Reason(move(seat), Refusal(code, "No.", **facts(state)))] if seat == state.turn else []

    return lambda: changed(Oysters, reasons=reasons)


def with_oneself(seat):
    return Compare(other=seat)


def diary(**attributes):
    return lambda: changed(Diary, **attributes)


def with_leavers(**attributes):
    return lambda: changed(HighCardWithLeavers, **attributes)


def with_returns(**attributes):
    return lambda: changed(DiaryWithReturns, **attributes)


def rainboard_rolls(change):
    return lambda: changed(
        Rainboard, rolls_in=lambda *given: change(Rainboard.rolls_in(*given)), bots={}, max_seats=2
    )


def view_with_every_comparison(self, state, seat, texts):
    seen = tuple(SeenCard(seat=each.seats[1], pearls=each.cards[1]) for each in state.comparisons)
    return Oysters.view(self, state, seat, texts).model_copy(update={"seen": seen})


def evolve_and_remember(self, state, event, stamp):
    self.last_card = event.sealed.cards[0]
    return HighCard.evolve(self, state, event, stamp)


def evolve_and_lose_a_card(self, state, event, stamp):
    state = HighCard.evolve(self, state, event, stamp)
    return replace(state, deck=state.deck[1:]) if state.drawn else state


def write_in_public(self, state, seat, move, dice):
    return [WrittenInPublic(seat=seat, words=move.text, sealed=FreeText(text=move.text))]


GLOBAL_RANDOMNESS = fistful("guess=move.count", "guess=__import__('random').getrandbits(48)")
SECRET_IN_PUBLIC = (
    "    seat: int\n    sealed: Fist | None = None\n",
    "    seat: int\n    sealed: Fist | None = None\n    size: int = 0\n\n"
    "    def model_post_init(self, context):\n"
    "        if self.sealed:\n"
    "            vars(self)['size'] = self.sealed.count\n",
)

# By check: functions that make a broken game, each with a part of the expected message.
FAULTS = {
    "game_is_named_and_credited": [
        (high_card(id="High Card"), "lowercase"),
        (high_card(id="7-seas"), "start with a letter"),
        (high_card(credit=""), "credit"),
    ],
    "refusals_and_endings_are_explained": [(high_card(endings={"highest": "Won"}), "period")],
    "moves_and_events_are_named_and_described": [
        (fistful('Literal["hide"] = "hide"', 'Literal["resign"] = "resign"'), "engine already uses"),
        (high_card(moves=(Draw, Draw)), "Two moves"),
    ],
    "shapes_hold_no_floats": [(fistful("gain: int", "gain: float"), "FistOpened.gain is a float")],
    "shapes_can_be_written_as_json_schema": [(fistful("gain: int", "gain: int | str"), "union")],
    "competitive_game_has_a_normal_bot": [(high_card(bots={}), "needs a `normal` bot")],
    "awaited_seats_have_a_move": [(high_card(legal_moves=lambda *_: []), "no legal move")],
    "listed_moves_are_accepted": [
        (fistful("Fist(count=move.count)", "Fist(count=1)"), "sealed.count"),
        (fistful(" if n <= state.pebbles[seat]]", "]"), "too_few_pebbles"),
    ],
    "listed_moves_are_distinct_and_in_a_fixed_order": [(fistful("(1, 2, 3)]", "(1, 2, 3, 3)]"), "twice")],
    "listed_moves_have_labels_and_declared_shapes": [
        (fistful('f"Guess {n}"', '"Guess {}"'), "needs one"),
        (fistful('f"Guess {n}"', '"Guess {}", seats=(7,)'), "names the seats"),
    ],
    "other_moves_are_played_or_refused_with_a_listed_code": [
        (fistful('Refusal("wrong_move"', 'Refusal("no"'), "does not list `no`"),
        (fistful("isinstance(move, Hide) != (seat == state.hider)", "False"), "must play or refuse"),
    ],
    "automatic_moves_start_with_an_event_of_their_seat": [
        (fistful("FistClosed(seat=seat,", "FistClosed(seat=1 - seat,"), "must have its `seat`")
    ],
    "log_replays_to_the_same_state": [
        (diary(evolve=lambda _, state, *__: replace(state, lines=(*state.lines, next(CALLS)))), "state.lines")
    ],
    "snapshots_read_back_unchanged": [
        (fistful("pebbles=tuple(pebbles)", "pebbles=pebbles"), "state.pebbles")
    ],
    "play_continues_the_same_from_a_snapshot": [(GLOBAL_RANDOMNESS, "other events")],
    "log_holds_only_integers_and_ascii_keys": [(fistful("held=state.fist", "held=2**60"), "beyond")],
    "matches_end_for_a_listed_reason": [
        (fistful('), "all_pebbles")', '), "won")'), "does not list `won`"),
        (high_card(outcome=lambda *_: Outcome((7,), "highest")), "not all seats"),
    ],
    "no_piece_is_lost_or_doubled": [(high_card(evolve=evolve_and_lose_a_card), "A card is missing")],
    "miscounts_notices_a_damaged_state": [(high_card(miscounts=lambda *_: []), "reported nothing")],
    "views_and_moves_hide_secrets": [
        (with_reason(with_oneself, facts=lambda state: {"deck": state.deck}), "reasons[0].facts.deck"),
        (fistful("state.fist if seat == state.hider else None", "state.fist"), "view.your_fist"),
        (fistful('f"Guess {n}"', 'f"Guess {n}" + "!" * (n == state.fist)'), "legal_moves"),
        (high_card(view=lambda _, state, *__: Hand(cards=state.deck[:1])), "view.cards"),
        (high_card(view=lambda _, state, seat, __: Hand(cards=state.drawn * (seat == 1))), "Seat 1 is shown"),
        (lambda: changed(Oysters, min_seats=4, bots={}, view=view_with_every_comparison), "view.seen"),
    ],
    "forks_hide_secrets": [(fistful("return replace(state, fist=None)", "return state"), "position.fist")],
    "public_event_data_hides_secrets": [(fistful(*SECRET_IN_PUBLIC), "depend on a secret")],
    "sealed_parts_reach_only_their_readers": [
        (high_card(events=(Shuffled, DrawnForChangingReaders)), "can read it")
    ],
    "sealed_parts_are_declared": [(high_card(events=(Shuffled, DrawnWithUndeclaredSecret)), "must declare")],
    "redacted_text_appears_nowhere": [
        (diary(events=(WrittenInPublic,), decide=write_in_public), "public part of an event")
    ],
    "views_match_their_shape_and_declare_their_texts": [
        (diary(texts_in_view=lambda *_: set()), "`texts_in_view` does not list")
    ],
    "every_event_has_a_sentence": [(fistful("else 'some pebbles'", "else None"), "hid None")],
    "narration_hides_secrets": [
        (high_card(evolve=evolve_and_remember, narrate=lambda self, *_: f"{self.last_card}."), "remembers")
    ],
    "people_can_resign_until_the_match_ends": [(diary(left=lambda _, state, seat: state), "Define `left`")],
    "play_goes_on_without_a_leaver": [
        (with_leavers(left=lambda _, state, seat: state), "Define `left`"),
        (with_leavers(outcome=HighCard.outcome), "names it as a winner"),
    ],
    "leaver_returns_to_the_same_seat_and_can_move": [
        (diary(seats_can_return=True), "Define `returned`"),
        (high_card(seats_can_return=True), "Only a cooperative game"),
    ],
    "absent_author_can_join_a_fork_later": [
        (diary(seats_can_return=True), "Define `returned`"),
        (with_returns(left=lambda _, state, seat: state), "Define `left`"),
    ],
    "turn_clock_ends_a_match_in_which_nobody_moves": [(high_card(waiting_for=lambda *_: []), "goes on")],
    "latecomer_takes_the_next_seat_and_can_move": [(diary(joined=lambda _, state: state), "Define `joined`")],
    "forks_start_and_play_on": [(diary(forked=lambda _, state, copy_text: state), "`copy_text`")],
    "fork_after_a_resignation_plays_on": [
        (with_leavers(forked=lambda self, state, _: type(state)(state.seats)), "a seat that has left"),
        (diary(forked=lambda _, state, copy_text: replace(state, lines=())), "must restore"),
    ],
    "reasons_are_true": [
        (with_reason(lambda _: Bid(pearls=MAX_BID), "bid_too_low"), "it is a legal move"),
        (with_reason(with_oneself, "no_bid"), "but it is refused with `no_such_opponent`"),
        (with_reason(with_oneself, facts=lambda _: {"seats": {1}}), "must be JSON values"),
        (with_reason(with_oneself, facts=lambda _: {"seat": 1}), "does not list `seat`"),
    ],
    "bots_move_legally_and_repeatably": [
        (fistful("random.choice(sight.choices).move", "Hide(count=1)"), "wrong_move"),
        (diary(bots={"easy": lambda *_: Diary.moves[0](text=str(next(CALLS)))}), "two moves with one seed"),
    ],
    "every_roll_is_reported_once": [
        (high_card(dice_events=("rolled",)), "not ['rolled']"),
        (
            lambda: changed(Rainboard, dice_events=("rolled_to_move",), bots={}, max_seats=2),
            "Report each die once",
        ),
        (rainboard_rolls(lambda rolls: [roll for roll in rolls if roll.face > 1]), "Report each die once"),
        (rainboard_rolls(lambda rolls: rolls * 2), "Report each die once"),
        (rainboard_rolls(lambda rolls: [replace(roll, seat=9) for roll in rolls]), "no such seat"),
    ],
    "finished_matches_are_proved": [(GLOBAL_RANDOMNESS, "verifier rejects")],
    "active_matches_verify_without_a_fault": [(fistful("held=state.fist", "held=2**60"), "a number beyond")],
    "forks_are_proved": [(GLOBAL_RANDOMNESS, "verifier rejects")],
    "rolls_that_decide_a_move_are_takeback_obstacles": [
        (lambda: changed(Rainboard, takeback_obstacles={}, bots={}, max_seats=2), "`interference`")
    ],
    "revealed_secrets_are_takeback_obstacles": [
        (high_card(takeback_obstacles={}), "as a `secret`: `drawn`"),
        (fistful("    min_seats", "    takeback_obstacles = {}\n    min_seats"), "as a `secret`"),
    ],
    "takebacks_restore_the_position_and_are_proved": [
        (lambda: changed(Rainboard, evolve=evolve_with_a_counter, max_seats=2), "another state")
    ],
}


@pytest.mark.parametrize(
    ("check", "make_game", "message"),
    [
        pytest.param(check, make_game, message, id=f"{check}: {message}")
        for check in CHECKS
        for make_game, message in FAULTS.get(check.name, ())
    ],
)
def test_fault_is_reported(check, make_game, message):
    with pytest.raises(CheckFailed) as failure:
        check(make_game())
    assert message in str(failure.value)


def test_every_check_is_shown_to_fail():
    assert FAULTS.keys() == {check.name for check in CHECKS}


def test_failure_names_the_seed_and_the_event():
    with pytest.raises(CheckFailed, match=r'\(seed "2 seats", event \d+ match_finished\)'):
        matches_end_for_a_listed_reason(changed(HighCard, endings={"lowest": "The lowest card won."}))


def test_exception_in_a_game_is_reported_with_its_line():
    with pytest.raises(CheckFailed, match=r"ZeroDivisionError in <lambda>, .*test_broken_games.py:\d+"):
        check_game(changed(HighCard, decide=lambda *_: 1 // 0))
