"""Undoing a person's last move by agreement. The table keeps each position that can be returned to."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from events.chain import Entry
from games.engine import takeback_events as ev
from games.engine.game import AnyGame
from games.engine.lifecycle import Create
from games.engine.shapes import Event, Refusal
from games.engine.table import AnyTable, LastMove, require_active, with_seat

# Bots always agree, so without a limit one player could undo and repeat a move for ever.
MAX_REQUESTS_PER_SEAT = 100

# The values of the fact `reason` in a `no_takeback` refusal.
REASONS = {
    "not_allowed": "This match was created without takebacks.",
    "no_move": "You can take back a move only once, and only until a person moves again.",
    "secret": "That move can't be taken back, because a secret has been revealed.",
    "roll": "That move can't be taken back, because a roll decided it.",
    "resignation": "That move can't be taken back, because a player has left since.",
    "already_asked": "You have already asked to take back that move.",
    "limit": f"A seat may ask for {MAX_REQUESTS_PER_SEAT} takebacks in a match.",
    "not_requested": "No request for a takeback is open.",
}


def check_settings(game: AnyGame, action: Create) -> None:
    if action.takebacks and action.rated:
        raise Refusal("invalid", "A rated match can't have takebacks.", field="takebacks")
    if action.takebacks and not game.allows_takebacks:
        raise Refusal("invalid", f"{game.name} has no takebacks.", field="takebacks", game=game.id)


def require_allowed(table: AnyTable) -> None:
    if not table.takebacks:
        raise _refusal("not_allowed")


def open_request(table: AnyTable) -> LastMove[Any] | None:
    """The move that someone has asked to take back, while others have yet to agree."""
    return next((move for move in table.last_moves if move.waiting_for), None)


def request(table: AnyTable, player: str, action: ev.RequestTakeback) -> Iterator[Event]:
    """Ask or agree. Doing either twice changes nothing."""
    seat = _seat_of(table, player)
    if move := open_request(table):
        if seat not in move.waiting_for:
            return
        others = tuple(each for each in move.waiting_for if each != seat)
        yield ev.TakebackAgreed(seat=seat)
    else:
        move = _undoable_move(table, seat, action.bot_seats)
        people = (number for number, each in enumerate(table.seats) if each.has_person)
        others = tuple(number for number in people if number != seat and number not in action.bot_seats)
        yield ev.TakebackRequested(seat=seat, waiting_for=others)
    if not others:
        yield ev.MoveTakenBack(seat=move.seat, restored_version=move.after_version)


def decline(table: AnyTable, player: str) -> Iterator[Event]:
    seat, move = _seat_of(table, player), open_request(table)
    if move is None:
        raise _refusal("not_requested")
    yield ev.TakebackDeclined(seat=seat, withdrawn=seat == move.seat)


def _seat_of(table: AnyTable, player: str) -> int:
    seat = table.live_seat_of(player)
    if seat is None:
        raise Refusal("not_seated", "You have no seat in this match.")
    require_allowed(table)
    require_active(table)
    return seat


def _undoable_move(table: AnyTable, seat: int, bot_seats: tuple[int, ...]) -> LastMove[Any]:
    move = next((each for each in table.last_moves if each.seat == seat), None)
    if move is None or not set(move.followed_by) <= set(bot_seats):
        raise _refusal("no_move")
    if move.obstacle:
        raise _refusal(move.obstacle)
    if table.seats[seat].takebacks_asked >= MAX_REQUESTS_PER_SEAT:
        raise _refusal("limit")
    return move


def _refusal(reason: str) -> Refusal:
    return Refusal("no_takeback", REASONS[reason], reason=reason)


def evolve(game: AnyGame, table: AnyTable, entry: Entry, event: Event, at: datetime) -> AnyTable:
    """Call it with every event of a match that has takebacks, before the event is otherwise applied."""
    command, moves = entry.command or {}, table.last_moves
    if entry.type == "match_finished" or command.get("by") == "timeout":
        return replace(table, last_moves=())
    if isinstance(event, ev.MoveTakenBack):
        [move] = (each for each in moves if each.seat == event.seat)
        # A move that did not restart the turn clock must not restart it by being undone.
        asked_at = at if move.has_restarted_clock else table.asked_at
        return replace(table, state=move.state, asked_at=asked_at, last_moves=())
    if isinstance(event, ev.TakebackRequested):
        seat = table.seats[event.seat]
        table = with_seat(table, event.seat, replace(seat, takebacks_asked=seat.takebacks_asked + 1))
    if command:
        moves = tuple(replace(move, is_latest_command=False) for move in moves)
    if command.get("by") == "player" and command["type"] in game.move_types and entry.seat is not None:
        moves = (*_followed_by(entry.seat, moves), LastMove(entry.seat, table.version, table.state))
    return replace(table, last_moves=tuple(_after(game, move, entry, event) for move in moves))


def _followed_by(seat: int, moves: Sequence[LastMove[Any]]) -> Iterator[LastMove[Any]]:
    """A request lapses at the move of anyone whom it has asked."""
    for move in moves:
        if seat != move.seat and seat not in move.asked:
            yield replace(move, followed_by=tuple(sorted({*move.followed_by, seat})))


def _after(game: AnyGame, move: LastMove[Any], entry: Entry, event: Event) -> LastMove[Any]:
    match event:
        case ev.TakebackRequested() if event.seat == move.seat:
            move = replace(move, asked=event.waiting_for, waiting_for=event.waiting_for)
        case ev.TakebackAgreed():
            move = replace(move, waiting_for=tuple(each for each in move.waiting_for if each != event.seat))
        case _ if entry.type in game.event_types and not event.aside:
            move = replace(move, has_restarted_clock=True)
    if move.obstacle is None and (obstacle := _obstacle(game, entry, move)):
        return replace(move, obstacle=obstacle, state=None, waiting_for=())
    return move


def _obstacle(game: AnyGame, entry: Entry, move: LastMove[Any]) -> str | None:
    if entry.type == "seat_resigned":
        return "resignation"
    if entry.type == "takeback_declined" and move.waiting_for:
        return "already_asked"
    obstacle = (game.takeback_obstacles or {}).get(entry.type)
    # A roll in a bot's reply did not decide the move. It is rolled afresh, like the next turn's die.
    return None if obstacle == "roll" and not move.is_latest_command else obstacle


def tell_request(name: str, verb: str = "asks") -> str:
    text = f"{name} {verb} to take back their last move, and any replies of bots to it."
    return f"{text} Later dice are fresh, so they may fall differently."


def narrate(event: Event, names: Sequence[str]) -> str | None:
    match event:
        case ev.TakebackRequested():
            return tell_request(names[event.seat], "asked")
        case ev.TakebackAgreed():
            return f"{names[event.seat]} agreed to the takeback."
        case ev.TakebackDeclined(withdrawn=True):
            return f"{names[event.seat]} withdrew the request for a takeback."
        case ev.TakebackDeclined():
            return f"{names[event.seat]} declined the takeback."
        case ev.MoveTakenBack():
            undone = f"{names[event.seat]}'s move was taken back."
            return f"{undone} The position is as it was after event {event.restored_version}."
    return None
