"""Checks of the moves that `legal_moves` lists, and of moves that it does not list."""

import json
from collections import defaultdict
from contextlib import suppress
from random import Random

import msgspec
from pydantic import ValidationError

from events.chain import Entry
from games.engine.game import AnyGame, Choice, Game
from games.engine.replay import by_command
from games.engine.shapes import Move, Refusal
from games.engine.table import waiting_for
from games.testing.check import check, check_if
from games.testing.checks.pieces import require_no_miscounts
from games.testing.failures import Problem, require
from games.testing.matches import SampleMatch
from games.testing.play import filled
from games.testing.recordings import moments, recordings, spread

EDGE_NUMBERS = (-1, 0, 1, 7, 1_000_000)


@check
def awaited_seats_have_a_move(game: AnyGame) -> None:
    for match in moments(game, 20):
        for seat in waiting_for(game, match.table):
            with match.checking(seat):
                require(
                    match.table.seats[seat].kind == "automaton" or game.legal_moves(match.state, seat),
                    "`waiting_for` names this seat, but `legal_moves` gives it no move.",
                )


@check
def listed_moves_are_accepted(game: AnyGame) -> None:
    for match in moments(game, 6):
        before = msgspec.msgpack.encode(match.table)
        for seat, choice in spread(_listed(match), 40):
            with match.checking(seat):
                # Through JSON, as a client would post it.
                posted = filled(choice.move).model_dump_json()
                move = game.move_types[choice.move.type].model_validate_json(posted)
                # A move that would change nothing may have no event.
                if entries := match.branch().act(seat, move):
                    _require_first_event_records(move, seat, entries[0])
        with match.checking():
            require(msgspec.msgpack.encode(match.table) == before, "A move changed the old state in place.")


@check
def listed_moves_are_distinct_and_in_a_fixed_order(game: AnyGame) -> None:
    for match in moments(game, 6):
        for seat in match.people:
            with match.checking(seat):
                choices = list(game.legal_moves(match.state, seat))
                again = list(game.legal_moves(match.state, seat))
                require(choices == again, "`legal_moves` gave two different lists for the same state.")
                distinct = {choice.move.model_dump_json() for choice in choices}
                require(len(distinct) == len(choices), "`legal_moves` lists a move twice.")
                require(
                    seat in waiting_for(game, match.table) or all(each.move.any_time for each in choices),
                    "`legal_moves` lists a move without `any_time` for a seat that is not awaited.",
                )


@check
def listed_moves_have_labels_and_declared_shapes(game: AnyGame) -> None:
    for match in moments(game, 6):
        for seat in match.people:
            with match.checking(seat):
                for choice in game.legal_moves(match.state, seat):
                    _require_presentable(game, choice, len(match.table.seats))


@check
def other_moves_are_played_or_refused_with_a_listed_code(game: AnyGame) -> None:
    random, matches, by_type = Random(1), moments(game, 6), defaultdict(list)
    for match in matches:
        for _, choice in spread(_listed(match), 30):
            by_type[choice.move.type].append(filled(choice.move))
    has_refused, unlisted = False, None
    for match in matches:
        awaited = [seat for seat in waiting_for(game, match.table) if seat in match.people]
        before = msgspec.msgpack.encode(match.table)
        for moves in [*by_type.values()] * 3:
            seat, move = random.choice([*awaited, random.choice(match.people)]), _altered(moves, random)
            with match.checking(seat):
                code = _refusal_code(match, seat, move, before)
                has_refused |= code not in (None, "not_your_turn")
                if code is None and not has_refused and not _is_listed(match, seat, move):
                    unlisted = match, seat, move
    # If every well-formed move is legal, as in rock-paper-scissors, the game has nothing to refuse.
    if unlisted and not has_refused:
        match, seat, move = unlisted
        with match.checking(seat):
            raise Problem(f"`decide` refused no move, not even {move!r}, which `legal_moves` does not list.")


@check_if(lambda game: type(game).reasons is not Game.reasons)
def reasons_are_true(game: AnyGame) -> None:
    for match in moments(game, 6):
        before = msgspec.msgpack.encode(match.table)
        for seat in match.people:
            with match.checking(seat):
                reasons = list(game.reasons(match.state, seat))
                listed = [choice.move for choice in game.legal_moves(match.state, seat)] if reasons else []
                for reason in reasons:
                    require(
                        reason.move not in listed, f"{reason.move!r} has a reason, but it is a legal move."
                    )
                    _require_declared(game, reason.refusal)
                for reason in spread(reasons, 20):
                    code = _refusal_code(match, seat, filled(reason.move), before)
                    result = "accepted" if code is None else f"refused with `{code}`"
                    sentence = f"{reason.move!r} has the reason `{reason.refusal.code}`, but it is {result}."
                    require(code == reason.refusal.code, sentence)


@check
def automatic_moves_start_with_an_event_of_their_seat(game: AnyGame) -> None:
    for recording in recordings(game):
        tables = {table.version: table for table in recording.tables}
        for first, *_ in by_command(recording.match.log):
            if first.command and first.command["by"] in ("bot", "automaton"):
                with recording.match.checking(first.seat, first.version):
                    require(
                        first.seat in waiting_for(game, tables[first.version - 1]),
                        "The first event of a bot's or an automaton's move must have its `seat`.",
                    )


def _listed(match: SampleMatch) -> list[tuple[int, Choice]]:
    """Every person's legal moves, with the seat of each."""
    with match.checking():
        return [(seat, each) for seat in match.people for each in match.game.legal_moves(match.state, seat)]


def _is_listed(match: SampleMatch, seat: int, move: Move) -> bool:
    return any(filled(choice.move) == move for choice in match.game.legal_moves(match.state, seat))


def _require_first_event_records(move: Move, seat: int, first: Entry) -> None:
    event = f"`{first.type}`, the first event of the move `{move.type}`,"
    require(first.seat == seat, f"{event} must have the mover's `seat`.")
    require((first.command or {}).get("type") == move.type, f"{event} does not record the move.")
    given, sealed = move.model_dump(mode="json"), first.sealed or {}
    for field in move.secrets:
        is_sealed = field in sealed and sealed[field] == given[field]
        require(is_sealed, f"{event} must hold the move's `{field}` as `sealed.{field}`.")
    if move.free_text and given[move.free_text] is not None:
        is_sealed = sealed.get("text") == given[move.free_text]
        require(is_sealed, f"{event} must hold the move's `{move.free_text}` as `sealed.text`.")


def _require_presentable(game: AnyGame, choice: Choice, seats: int) -> None:
    label = choice.label
    require(label.strip(), f"The move `{choice.move.type}` has an empty label.")
    require(
        all(0 <= seat < seats for seat in choice.seats),
        f'The label "{label}" names the seats {choice.seats}, but the match has {seats} seats.',
    )
    require(
        label.count("{}") == len(choice.seats),
        f'The label "{label}" needs one `{{}}` for each of its `seats`, which are {choice.seats}.',
    )
    choice.label_with(["Ada"] * seats)
    require(type(choice.cost) in (type(None), game.cost_shape), f'The cost of "{label}" is no `cost_shape`.')
    is_declared = type(choice.preview) in (type(None), game.preview_shape)
    require(is_declared, f'The preview of "{label}" is no `preview_shape`.')


def _require_declared(game: AnyGame, refusal: Refusal) -> None:
    code = refusal.code
    require(code in (*game.refusals, "not_your_turn"), f"`refusals` does not list `{code}`.")
    require(refusal.detail.endswith("."), f'The refusal "{refusal.detail}" must end with a period.')
    try:
        json.dumps(refusal.facts, allow_nan=False)
    except (TypeError, ValueError):
        raise Problem(f"The facts of `{code}` must be JSON values, not {refusal.facts!r}.") from None
    for name in refusal.facts if game.refusal_facts and code != "not_your_turn" else ():
        is_listed = name in game.refusal_facts.get(code, ())
        require(is_listed, f"`refusal_facts` does not list `{name}` for `{code}`.")


def _altered(moves: list[Move], random: Random) -> Move:
    """One of these moves, with a field taken from another or set to an edge number, if that is valid."""
    move = random.choice(moves)
    fields = move.model_dump(mode="json")
    name = random.choice(list(fields))
    borrowed = random.choice(moves).model_dump(mode="json")[name]
    value = random.choice([borrowed, random.choice(EDGE_NUMBERS)])
    with suppress(ValidationError):
        return type(move).model_validate(fields | {name: value})
    return move


def _refusal_code(match: SampleMatch, seat: int, move: Move, before: bytes) -> str | None:
    """Try the move in a copy of the match. None if it is accepted. `before` is the encoded table."""
    tried = match.branch()
    try:
        tried.act(seat, move)
    except Refusal as refusal:
        _require_declared(match.game, refusal)
        is_unchanged = msgspec.msgpack.encode(tried.table) == before and tried.log == match.log
        require(is_unchanged, f"{move!r} was refused, but it changed the match.")
        return refusal.code
    except Exception as error:
        error.add_note(f"The move was {move!r}, which `decide` must play or refuse.")
        raise
    require_no_miscounts(match.game, tried.state, f"After {move!r}")
    return None
