"""The suite fails a game that is broken on purpose: the manual's example, with one line changed."""

import pytest

from tests.conformance import (
    example,
    test_declarations,
    test_moves,
    test_narration,
    test_replay,
    test_secrecy,
)

FAULTS = {
    "the view shows a secret": (
        "state.fist if seat == state.hider else None",
        "state.fist",
        test_secrecy.test_twins_look_the_same_to_all_but_the_keeper_of_the_secret,
    ),
    "a label shows a secret": (
        'f"Guess {n}"',
        'f"Guess {n}" + "!" * (n == state.fist)',
        test_secrecy.test_twins_look_the_same_to_all_but_the_keeper_of_the_secret,
    ),
    "a fork keeps a secret": (
        "return replace(state, fist=None)",
        "return state",
        test_secrecy.test_twins_fork_to_the_same_position,
    ),
    "a secret is sealed wrongly": (
        "Fist(count=move.count)",
        "Fist(count=1)",
        test_moves.test_a_listed_move_is_accepted_and_its_first_event_has_its_seat_and_secrets,
    ),
    "a refusal is not documented": (
        'Refusal("wrong_move"',
        'Refusal("no"',
        test_moves.test_any_other_move_is_played_soundly_or_refused_with_a_documented_code,
    ),
    "pebbles are lost": (
        "pebbles[state.hider] -= event.gain",
        "pebbles[state.hider] -= max(event.gain, 0)",
        test_replay.test_no_piece_is_lost_or_doubled,
    ),
    "nothing is counted": (
        "[] if found == state.total else",
        "[] if True else",
        test_replay.test_a_lost_or_doubled_piece_would_be_noticed,
    ),
    "a snapshot reads back differently": (
        "pebbles=tuple(pebbles)",
        "pebbles=pebbles",
        test_replay.test_a_snapshot_reads_back_as_it_was,
    ),
    "an ending is not documented": (
        '), "all_pebbles")',
        '), "won")',
        test_replay.test_every_match_ends_for_a_documented_reason,
    ),
    "a sentence has a hole": (
        "else 'some pebbles'",
        "else None",
        test_narration.test_every_event_has_a_sentence_with_its_sealed_part_and_without,
    ),
    "an event holds a float": ("gain: int", "gain: float", test_declarations.test_no_shape_holds_a_float),
    "a type name is taken": (
        "held: int",
        "held: str",
        test_declarations.test_a_type_name_means_one_shape_in_every_game,
    ),
}


@pytest.mark.parametrize(("sound", "broken", "check"), FAULTS.values(), ids=FAULTS)
def test_a_fault_is_caught(sound, broken, check):
    assert example.SOURCE.count(sound) == 1
    game = example.load(example.SOURCE.replace(sound, broken))
    with pytest.raises(AssertionError):
        check(game)
