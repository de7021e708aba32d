"""From a log to a table. Nothing here validates or rolls."""

from collections.abc import Iterable, Iterator
from datetime import datetime

import msgspec
from msgspec.structs import replace

from events.chain import Entry
from games.engine import lifecycle
from games.engine.game import AnyGame, Outcome, Stamp
from games.engine.shapes import Event
from games.engine.table import AnyTable, Seat, Table


def event_shape(game: AnyGame, name: str) -> type[Event]:
    return game.event_types.get(name) or lifecycle.EVENTS[name]


def event_of(game: AnyGame, entry: Entry) -> Event:
    fields = entry.data | {"seat": entry.seat, "sealed": entry.sealed}
    return event_shape(game, entry.type).model_validate(fields)


def replay(game: AnyGame, log: Iterable[Entry]) -> AnyTable:
    """The table after the last of these events, which start with the match's first."""
    table = None
    for entry in log:
        table = evolve(game, table, entry, event_of(game, entry))
    if table is None:
        raise ValueError("A log has at least one event.")
    return table


def by_command(log: Iterable[Entry]) -> Iterator[list[Entry]]:
    """The events of each command in turn."""
    entries: list[Entry] = []
    for entry in log:
        if entries and entry.command is not None:
            yield entries
            entries = []
        entries.append(entry)
    if entries:
        yield entries


def evolve(game: AnyGame, table: AnyTable | None, entry: Entry, event: Event) -> AnyTable:
    at = datetime.fromisoformat(entry.at)
    if table is None:
        table = _created(entry.match, event, at)
    elif event.type in game.event_types:
        state = game.evolve(table.state, event, Stamp(entry.version, at))
        table = replace(table, state=state, asked_at=table.asked_at if event.aside else at)
    else:
        table = _after_step(game, table, event, at)
    if entry.command and entry.seat is not None and entry.command["type"] in game.move_types:
        table = _with_move_counted(table, entry.seat, entry.command["by"], event.aside)
    return replace(table, version=entry.version, head=entry.hash, at=at)


def _created(match: str, event: Event, at: datetime) -> AnyTable:
    if not isinstance(event, lifecycle.MatchCreated):
        raise ValueError("A log starts with match_created.")
    return Table(
        id=match,
        seed=event.sealed.seed if event.sealed else "",
        created_at=at,
        at=at,
        asked_at=at,
        **event.model_dump(exclude={"type", "seat", "sealed"}),
    )


def _after_step(game: AnyGame, table: AnyTable, event: Event, at: datetime) -> AnyTable:
    match event:
        case lifecycle.SeatTaken():
            seats = (*table.seats, Seat(event.kind, event.player, event.level))
            state = game.joined(table.state) if table.status == "active" else None
            return replace(_with_entropy(table, event.entropy), seats=seats, state=state)
        case lifecycle.SeatVacated(seat=seat):
            invited = tuple(each for each in table.invited if not (event.removed and each == event.player))
            return replace(table, seats=table.seats[:seat] + table.seats[seat + 1 :], invited=invited)
        case lifecycle.HostChanged():
            return replace(table, host=event.host)
        case lifecycle.PositionSet():
            return replace(table, position=event.position)
        case lifecycle.MatchStarted():
            return _started(game, _with_entropy(table, event.entropy), at)
        case lifecycle.SeatResigned(seat=seat):
            table = _with_seat(table, seat, replace(table.seats[seat], resigned=True))
            return replace(table, state=game.left(table.state, seat))
        case lifecycle.MatchFinished():
            state = None if table.state is None else game.finished(table.state)
            return replace(
                table, status="finished", state=state, outcome=Outcome(event.winners, event.reason)
            )
        case lifecycle.TextRedacted():
            return replace(table, redacted=table.redacted | {event.redacted_version})
        case lifecycle.RematchOffered():
            return replace(table, rematch=event.rematch)
    return table


def _started(game: AnyGame, table: AnyTable, at: datetime) -> AnyTable:
    if table.position is None:
        options = game.options_shape.model_validate(table.options)
        state = game.initial(options, [seat.kind for seat in table.seats], at)
    else:
        state = game.reopened(msgspec.json.decode(table.position, type=game.state_shape), at)
    return replace(table, status="active", state=state, position=None, asked_at=at)


def _with_entropy(table: AnyTable, entropy: str | None) -> AnyTable:
    return table if entropy is None else replace(table, entropy=(*table.entropy, entropy))


def _with_move_counted(table: AnyTable, number: int, by: str, aside: bool) -> AnyTable:
    seat = table.seats[number]
    timeouts = seat.timeouts_in_a_row
    if not aside:
        timeouts = timeouts + 1 if by == "timeout" else 0
    return _with_seat(table, number, replace(seat, moves=seat.moves + 1, timeouts_in_a_row=timeouts))


def _with_seat(table: AnyTable, number: int, seat: Seat) -> AnyTable:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))
