"""Builds a table from a log. It rolls no dice, and no rule or constraint can reject a stored event."""

import json
from collections.abc import Iterable, Iterator
from datetime import datetime
from functools import lru_cache
from typing import Any, cast

import msgspec
from msgspec.structs import replace

from events.chain import Entry, canonical
from games.engine import lifecycle, log_form, takebacks, versions
from games.engine.game import AnyGame, Game, Options, Outcome, Stamp
from games.engine.seat_events import reserved_seats
from games.engine.shapes import Event, Shape
from games.engine.table import AnyTable, Table, waiting_for, with_entropy, with_seat


def event_shape(game: AnyGame, name: str) -> type[Event]:
    return game.event_types.get(name) or lifecycle.EVENTS[name]


def event_of(game: AnyGame, entry: Entry) -> Event:
    if entry.version == 1:
        # Raise UnknownEngine now, because an unknown version's first event may have unknown fields.
        versions.get(versions.number_in(entry))
    fields = entry.data | {"seat": entry.seat, "sealed": entry.sealed}
    return log_form.load(event_shape(game, entry.type), fields)


def options_of(game: Game[Any, Options, Any], table: AnyTable) -> Options:
    """The match's options. One that the log does not hold has its default."""
    return cast(Options, _cached_options(game.options_shape, canonical(table.options)))


@lru_cache(maxsize=1024)
def _cached_options(shape: type[Shape], stored: bytes) -> Shape:
    return log_form.load(shape, json.loads(stored))


def replay(game: AnyGame, log: Iterable[Entry], table: AnyTable | None = None) -> AnyTable:
    """The table after these events, which follow `table` or begin the match. Raises UnknownEngine."""
    for entry in log:
        table = evolve(game, table, entry, event_of(game, entry))
    if table is None:
        raise ValueError("A log has at least one event.")
    return table


def by_command(log: Iterable[Entry]) -> Iterator[list[Entry]]:
    """Split a log into the events of each command."""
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
        return replace(_created(game, entry.match, event, at), version=entry.version, head=entry.hash)
    if table.engine not in versions.ENGINES:
        raise versions.UnknownEngine(table.engine)
    if table.takebacks:
        table = takebacks.evolve(game, table, entry, event, at)
    if entry.command and entry.seat is not None and entry.command["type"] in game.move_types:
        table = _with_move_counted(table, entry.seat, entry.command["by"], event.aside)
    if entry.type not in game.event_types:
        table = _after_engine_event(game, table, event, at)
        return replace(table, version=entry.version, head=entry.hash, at=at)
    state = game.evolve(table.state, event, Stamp(entry.version, at))
    asked_at = table.asked_at if event.aside else at
    return replace(table, state=state, asked_at=asked_at, version=entry.version, head=entry.hash, at=at)


def _created(game: AnyGame, match: str, event: Event, at: datetime) -> AnyTable:
    if not isinstance(event, lifecycle.MatchCreated):
        raise ValueError("A log starts with match_created.")
    return Table(
        id=match,
        game=event.game,
        rules=event.rules,
        engine=event.engine,
        options=event.options,
        visibility=event.visibility,
        max_seats=event.max_seats,
        turn_seconds=event.turn_seconds,
        seeded=event.seeded,
        seed=event.sealed.seed if event.sealed else "",
        host=event.host,
        invited=event.invited,
        seats=reserved_seats(game, event),
        lineup=tuple(each.player for each in event.lineup),
        watchers=event.watchers,
        removed=event.removed,
        rated=event.rated,
        queued=event.queued,
        takebacks=event.takebacks,
        forked_from=log_form.dump(event.forked_from) if event.forked_from else None,
        created_at=at,
        at=at,
        asked_at=at,
    )


def _after_engine_event(game: AnyGame, table: AnyTable, event: Event, at: datetime) -> AnyTable:
    match event:
        case lifecycle.PositionSet():
            return replace(table, position=event.position)
        case lifecycle.MatchStarted():
            return _started(game, with_entropy(table, event.entropy), at)
        case lifecycle.MatchFinished():
            state = None if table.state is None else game.finished(table.state)
            outcome = Outcome(event.winners, event.reason)
            return replace(table, status="finished", state=state, outcome=outcome, finished_at=at)
        case lifecycle.TextRedacted():
            return replace(table, redacted=table.redacted | {event.redacted_version})
        case lifecycle.RematchOffered():
            return replace(table, rematch=event.rematch)
    after = versions.get(table.engine).evolve(game, table, event)
    # If a resignation passes the turn on, the next person's clock starts now.
    is_new_turn = not game.cooperative and waiting_for(game, after) != waiting_for(game, table)
    return replace(after, asked_at=at) if is_new_turn else after


def _started(game: AnyGame, table: AnyTable, at: datetime) -> AnyTable:
    if table.position is None:
        state = game.initial(options_of(game, table), [seat.kind for seat in table.seats], at)
    else:
        state = game.reopened(msgspec.json.decode(table.position, type=game.state_shape), at)
        state = versions.get(table.engine).fork_state(game, table, state)
    return replace(table, status="active", state=state, position=None, asked_at=at)


def _with_move_counted(table: AnyTable, number: int, by: str, aside: bool) -> AnyTable:
    seat = table.seats[number]
    timeouts = seat.timeouts_in_a_row
    if not aside:
        timeouts = timeouts + 1 if by == "timeout" else 0
    has_played = seat.has_played or by == "player"
    seat = replace(seat, moves=seat.moves + 1, timeouts_in_a_row=timeouts, has_played=has_played)
    return with_seat(table, number, seat)
