"""Undoing a person's last move by agreement. The table keeps the one position that can be returned to."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Any

from msgspec.structs import replace

from events.chain import Entry
from games.engine import takeback_events as ev
from games.engine.game import AnyGame
from games.engine.lifecycle import Create
from games.engine.shapes import Event, Refusal
from games.engine.table import AnyTable, LastMove, require_unfinished, with_seat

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
    return table.last_move if table.last_move and table.last_move.waiting_for else None


def request(table: AnyTable, player: str, action: ev.RequestTakeback) -> Iterator[Event]:
    """Ask or agree. Doing either twice changes nothing."""
    seat = _seat_of(table, player)
    if move := open_request(table):
        if seat not in move.waiting_for:
            return
        others = tuple(each for each in move.waiting_for if each != seat)
        yield ev.TakebackAgreed(seat=seat)
    else:
        move = _undoable_move(table, seat)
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
    require_unfinished(table)
    if table.status != "active":
        raise Refusal("not_active", "This match has not started yet.")
    return seat


def _undoable_move(table: AnyTable, seat: int) -> LastMove[Any]:
    move = table.last_move
    if move is None or move.seat != seat:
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
    command, move = entry.command or {}, table.last_move
    if command.get("by") == "player" and command["type"] in game.move_types and entry.seat is not None:
        move = LastMove(entry.seat, table.version, table.state)
    elif move is None or entry.type == "match_finished" or command.get("by") == "timeout":
        return replace(table, last_move=None)
    elif command:
        move = replace(move, is_latest_command=False)

    match event:
        case ev.TakebackRequested():
            seat = table.seats[event.seat]
            table = with_seat(table, event.seat, replace(seat, takebacks_asked=seat.takebacks_asked + 1))
            move = replace(move, waiting_for=event.waiting_for)
        case ev.TakebackAgreed():
            move = replace(move, waiting_for=tuple(each for each in move.waiting_for if each != event.seat))
        case ev.MoveTakenBack():
            # A move that did not restart the turn clock must not restart it by being undone.
            asked_at = at if move.has_restarted_clock else table.asked_at
            return replace(table, state=move.state, asked_at=asked_at, last_move=None)
        case _ if entry.type in game.event_types and not event.aside:
            move = replace(move, has_restarted_clock=True)
    if move.obstacle is None and (obstacle := _obstacle(game, entry, move)):
        move = replace(move, obstacle=obstacle, state=None, waiting_for=())
    return replace(table, last_move=move)


def _obstacle(game: AnyGame, entry: Entry, move: LastMove[Any]) -> str | None:
    if entry.type == "seat_resigned":
        return "resignation"
    if entry.type == "takeback_declined":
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
