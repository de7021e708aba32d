"""Applies the events that change the seats or the host. They mean the same in every engine version."""

from msgspec.structs import replace

from games.engine import lifecycle as life
from games.engine.game import AnyGame
from games.engine.shapes import Event
from games.engine.table import AnyTable, Seat, with_entropy, with_seat


def keeps_owners(game: AnyGame, table: AnyTable) -> bool:
    """Whether a fork's seats never pass to others, so that what a seat has made keeps its author."""
    return game.seats_can_return and table.forked_from is not None


def reserved_seats(game: AnyGame, created: life.MatchCreated) -> tuple[Seat, ...]:
    """A bot's seat is open until the `seat_taken` that follows."""
    seats = []
    for each in created.lineup:
        may_come = each.player not in (None, *created.removed) and (
            game.seats_can_return or not each.resigned
        )
        seats.append(Seat("human", each.player, resigned=each.resigned, held=may_come))
    return tuple(seats)


def evolve_seats(game: AnyGame, table: AnyTable, event: Event) -> AnyTable:
    match event:
        case life.SeatTaken():
            return _taken(game, with_entropy(table, event.entropy), event)
        case life.SeatVacated():
            return _vacated(game, table, event)
        case life.SeatResigned():
            return _resigned(game, table, event)
        case life.HostChanged(reason="removed"):
            watchers = _without(_without(table.watchers, table.host), event.host)
            return replace(_with_removed(table, table.host), host=event.host, watchers=watchers)
        case life.HostChanged():
            stays_to_watch = event.reason != "left" and table.seat_for(table.host) is None
            return replace(table, host=event.host, watchers=table.watchers + (table.host,) * stays_to_watch)
    return table


def _taken(game: AnyGame, table: AnyTable, event: life.SeatTaken) -> AnyTable:
    seat, is_new = Seat(event.kind, event.player, event.level), event.seat >= len(table.seats)
    if table.status == "active":
        state = game.joined(table.state) if is_new else game.returned(table.state, event.seat)
        table = replace(table, state=state)
    return replace(
        with_seat(table, event.seat, seat if is_new else replace(seat, moves=table.seats[event.seat].moves)),
        watchers=_without(table.watchers, event.player),
        removed=_without(table.removed, event.player),
    )


def _vacated(game: AnyGame, table: AnyTable, event: life.SeatVacated) -> AnyTable:
    if event.removed and event.player and not event.was_held:
        table = _with_removed(table, event.player)
    if not event.seat_stays:
        table = replace(table, seats=table.seats[: event.seat] + table.seats[event.seat + 1 :])
    elif keeps_owners(game, table):
        # A player whose held seat the host has freed can still take it, if there is room.
        seat = replace(table.seats[event.seat], resigned=True, held=event.was_held and event.removed)
        return with_seat(table, event.seat, seat)
    else:
        table = with_seat(table, event.seat, Seat("human"))
    return replace(table, invited=_without(table.invited, event.player)) if event.removed else table


def _resigned(game: AnyGame, table: AnyTable, event: life.SeatResigned) -> AnyTable:
    seat = table.seats[event.seat]
    if event.reason == "removed" and seat.player:
        table = _with_removed(table, seat.player)
    if table.status == "active" and not seat.resigned:
        leavers = (*(each for each in table.leavers if each != event.seat), event.seat)
        table = replace(table, state=game.left(table.state, event.seat), leavers=leavers)
    return with_seat(table, event.seat, replace(seat, resigned=True, held=False))


def _with_removed(table: AnyTable, player: str) -> AnyTable:
    removed = (*_without(table.removed, player), player)
    return replace(table, removed=removed, invited=_without(table.invited, player))


def _without(players: tuple[str, ...], player: str | None) -> tuple[str, ...]:
    return tuple(each for each in players if each != player)
