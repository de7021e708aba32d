"""Who has a part in a rematch or a fork of a finished match, and in which seat."""

from collections.abc import Collection, Sequence
from typing import Any

from events.chain import Entry
from games.engine.game import AnyGame
from games.engine.lifecycle import Reservation
from games.engine.replay import replay
from games.engine.table import AnyTable, Seat


def for_rematch(game: AnyGame, old: AnyTable, host: str, erased: Collection[str] = ()) -> dict[str, Any]:
    """The fields of Create. `game` may have newer rules than `old`, with other seat counts or bot levels."""
    max_seats = min(max(old.max_seats, game.min_seats), game.max_seats)
    players = _players(old, erased)
    seats = [
        (number, seat)
        for number, seat in enumerate(old.seats)
        if (seat.player in players and not seat.held) or (seat.kind == "bot" and game.bots)
    ]
    # People may have come and gone, so there may be more of them than seats.
    kept = sorted(seats, key=lambda each: (each[1].player != host, each[1].resigned))[:max_seats]
    lineup = [
        Reservation.model_validate({"player": seat.player, "level": _level(game, seat)})
        for _, seat in sorted(kept, key=lambda each: each[0])
    ]
    plays = old.seat_of(host) is not None
    return _people(old, host, erased) | {"max_seats": max_seats, "lineup": lineup, "play": plays}


def for_fork(
    game: AnyGame, then: AnyTable, old: AnyTable, host: str, erased: Collection[str] = ()
) -> dict[str, Any]:
    """The fields of Create for a fork of `old` from the position `then`."""
    players = _players(old, erased)
    lineup = [_reservation(game, seat, players) for seat in then.seats if seat.kind != "automaton"]
    max_seats = old.max_seats if game.cooperative else len(lineup)
    in_play = [each.player for each in lineup if not each.resigned]
    has_room = game.cooperative and old.seat_of(host) is not None and len(in_play) < max_seats
    return _people(old, host, erased) | {
        "max_seats": max_seats,
        "lineup": lineup,
        "play": host in in_play or has_room,
    }


def position_after(game: AnyGame, log: Sequence[Entry]) -> AnyTable:
    """The table that a fork from the last of these events starts from. A match's end is not part of it."""
    return replay(game, log[:-1] if log[-1].type == "match_finished" else log)


def _players(old: AnyTable, erased: Collection[str]) -> list[str]:
    gone = {*old.removed, *erased}
    return [seat.player for seat in old.seats if seat.player and seat.player not in gone]


def _people(old: AnyTable, host: str, erased: Collection[str]) -> dict[str, Any]:
    unseated = (each for each in (old.host, *old.watchers) if old.seat_for(each) is None)
    watchers = [each for each in unseated if each not in erased]
    return {
        "invited": [*_players(old, erased), *watchers],
        "watchers": [each for each in watchers if each != host],
        "removed": old.removed,
    }


def _level(game: AnyGame, seat: Seat) -> str | None:
    return seat.level if seat.level is None or seat.level in game.bots else "normal"


def _reservation(game: AnyGame, seat: Seat, players: Collection[str]) -> Reservation:
    if seat.kind == "bot":
        return Reservation.model_validate({"level": seat.level})
    can_come = seat.player in players
    if game.seats_can_return:
        return Reservation(player=seat.player, resigned=seat.resigned or not can_come)
    if seat.resigned and not (game.cooperative or game.bot_replaces_leaver):
        return Reservation(player=seat.player, resigned=True)
    return Reservation(player=seat.player if can_come else None)
