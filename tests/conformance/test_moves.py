"""Moves that are listed, and moves that are not."""

from collections import defaultdict
from contextlib import suppress
from random import Random

from pydantic import ValidationError

from games.engine.replay import by_command
from games.engine.shapes import Refusal
from games.engine.table import waiting_for
from games.testing.play import filled
from tests.conformance.games import every_game
from tests.conformance.recordings import branch, moments, recordings, spread, stored

ODD_NUMBERS = (-1, 0, 1, 7, 1_000_000)


def listed(match):
    """Every person's legal moves, with the seat of each."""
    seats = [number for number, seat in enumerate(match.table.seats) if seat.has_person]
    return [(seat, choice) for seat in seats for choice in match.game.legal_moves(match.table.state, seat)]


def assert_first_event_answers_for(move, seat, first):
    assert first.seat == seat
    assert first.command["type"] == move.type
    given = move.model_dump(mode="json")
    for field in move.secrets:
        assert first.sealed[field] == given[field]
    if move.free_text and given[move.free_text] is not None:
        assert first.sealed["text"] == given[move.free_text]


@every_game
def test_a_listed_move_is_accepted_and_its_first_event_has_its_seat_and_secrets(game):
    for match in moments(game, 6):
        before = stored(match.table)
        for seat, choice in spread(listed(match), 40):
            # As a client would post it.
            move = game.move_types[choice.move.type].model_validate_json(
                filled(choice.move).model_dump_json()
            )
            entries = branch(match).act(seat, move)
            # A move that would change nothing may have no event.
            if entries:
                assert_first_event_answers_for(move, seat, entries[0])
        assert stored(match.table) == before, "Deciding a move changed the table that it was given."


@every_game
def test_the_list_has_each_move_once_with_a_label_and_in_a_fixed_order(game):
    for match in moments(game, 6):
        choices = listed(match)
        assert choices == listed(match)
        assert len({(seat, choice.move.model_dump_json()) for seat, choice in choices}) == len(choices)
        awaited = waiting_for(game, match.table)
        for seat, choice in choices:
            assert choice.label.strip()
            assert choice.move.any_time or seat in awaited
            assert type(choice.cost) in (type(None), game.cost_shape)
            assert type(choice.preview) in (type(None), game.preview_shape)


@every_game
def test_whoever_is_awaited_has_a_move(game):
    for match in moments(game, 20):
        for seat in waiting_for(game, match.table):
            assert match.table.seats[seat].kind == "automaton" or game.legal_moves(match.table.state, seat)


def muddled(moves, random):
    """One of these moves, perhaps with an odd number or with a field from another, if that is well-formed."""
    move = random.choice(moves)
    fields = move.model_dump(mode="json")
    name = random.choice(list(fields))
    donor = random.choice(moves).model_dump(mode="json")[name]
    with suppress(ValidationError):
        return type(move).model_validate(fields | {name: random.choice([donor, random.choice(ODD_NUMBERS)])})
    return move


@every_game
def test_any_other_move_is_played_soundly_or_refused_with_a_documented_code(game):
    random, matches, by_type, codes = Random(1), moments(game, 6), defaultdict(list), set()
    for match in matches:
        for _, choice in spread(listed(match), 30):
            by_type[choice.move.type].append(filled(choice.move))
    for match in matches:
        before = stored(match.table), list(match.log)
        people = [number for number, seat in enumerate(match.table.seats) if seat.has_person]
        awaited = [seat for seat in waiting_for(game, match.table) if seat in people]
        for moves in [*by_type.values()] * 3:
            tried = branch(match)
            try:
                tried.act(random.choice([*awaited, random.choice(people)]), muddled(moves, random))
            except Refusal as refusal:
                codes.add((refusal.code, refusal.detail))
                assert (stored(tried.table), tried.log) == before
            else:
                assert not game.miscounts(tried.table.state)
    assert {code for code, _ in codes} - {"not_your_turn"}, "The game refused nothing."
    for code, detail in codes:
        assert code in (*game.refusals, "not_your_turn")
        assert detail.endswith(".")


@every_game
def test_the_first_event_of_a_step_made_for_a_seat_names_that_seat(game):
    for recording in recordings(game):
        before = {table.version: table for table in recording.tables}
        for first, *_ in by_command(recording.match.log):
            if first.command["by"] in ("bot", "automaton"):
                assert first.seat in waiting_for(game, before[first.version - 1])
