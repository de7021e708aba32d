"""Staff's removal of a person from a match. It is a system command, the same in every engine version."""

from collections.abc import Iterator

from msgspec.structs import replace

from games.engine import lifecycle as life
from games.engine.game import AnyGame
from games.engine.held_seats import vacated
from games.engine.seat_events import keeps_owners
from games.engine.seating_rules import ABANDONED, SeatingRules
from games.engine.shapes import Event, Refusal
from games.engine.table import AnyTable, require_unfinished


def remove_seat(rules: SeatingRules, game: AnyGame, table: AnyTable, number: int) -> Iterator[Event]:
    require_unfinished(table)
    seat = table.seats[number] if 0 <= number < len(table.seats) else None
    if seat is None or seat.player is None or seat.player in table.removed:
        raise Refusal("not_found", f"Seat {number} has no person to remove.", seat=number)
    yield from _unseat(game, table, number)
    is_host = seat.player == table.host
    if is_host and (successor := _successor(table)):
        yield life.HostChanged(host=successor, reason="removed")
        table = replace(table, host=successor)
    if table.status == "active" and seat.has_person:
        yield from rules.after_resignation(game, table, number)
    elif is_host and table.host not in set(table.people) - {seat.player}:
        yield ABANDONED


def remove_host(table: AnyTable) -> Iterator[Event]:
    """For a host without a seat."""
    require_unfinished(table)
    if table.seat_for(table.host) is not None:
        raise Refusal("invalid", "The host has a seat. Remove that instead.")
    if successor := _successor(table):
        yield life.HostChanged(host=successor, reason="removed")
    if not table.people:
        yield life.MatchFinished(winners=(), reason="ended_by_staff")


def _unseat(game: AnyGame, table: AnyTable, number: int) -> Iterator[Event]:
    seat = table.seats[number]
    is_vacated = not seat.resigned and (seat.held or table.status == "lobby")
    if is_vacated:
        yield vacated(table, number, by_host=True).model_copy(update={"by_staff": True})
    # An absent player could still come back to a seat that has only been freed.
    if not is_vacated or (seat.held and keeps_owners(game, table)):
        yield life.SeatResigned(seat=number, reason="removed", by_staff=True)


def _successor(table: AnyTable) -> str | None:
    """A match that ends gets a new host too, because its host can still edit its title and moderate chat."""
    candidates = (*table.people, *(seat.player for seat in table.seats), *table.watchers)
    return next((each for each in candidates if each != table.host and table.is_member(each)), None)
