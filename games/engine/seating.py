"""The rules of opening a match, sitting down, starting and leaving."""

from collections.abc import Iterator
from typing import Literal

from games.engine import lifecycle as life
from games.engine.game import AnyGame
from games.engine.shapes import Event, Level, Refusal
from games.engine.table import AnyTable

# A seat that resigns keeps its number, so comings and goings need a limit of their own.
MAX_SEATS_EVER = 48

ABANDONED = life.MatchFinished(winners=(), reason="abandoned")


def create(game: AnyGame, host: str, step: life.Create) -> Iterator[Event]:
    if not game.min_seats <= step.max_seats <= game.max_seats:
        raise Refusal("invalid", f"{game.name} has {game.min_seats} to {game.max_seats} seats.")
    if step.play + len(step.bots) > step.max_seats:
        raise Refusal("invalid", f"That is too many bots for {step.max_seats} seats.")
    if step.turn_seconds and game.cooperative:
        raise Refusal("invalid", f"{game.name} has no turns, and so no turn clock.")
    if step.seeded and step.visibility == "public":
        raise Refusal("invalid", "A match with a seed can't be public, because its host knows the dice.")
    yield life.MatchCreated(
        **step.model_dump(exclude={"type", "options", "bots", "play", "seed"}),
        rules=game.rules,
        options=game.options_shape.model_validate(step.options).model_dump(mode="json"),
        host=host,
        sealed=life.Seed(seed=step.seed),
    )
    if step.play:
        yield life.SeatTaken(seat=0, kind="human", player=host)
    for seat, level in enumerate(step.bots, start=int(step.play)):
        yield _bot(game, seat, level)


def has_room(game: AnyGame, table: AnyTable) -> bool:
    is_open = table.status == "lobby" or (table.status == "active" and game.cooperative)
    return is_open and len(table.unresigned) < table.max_seats and len(table.seats) < MAX_SEATS_EVER


def join(game: AnyGame, table: AnyTable, player: str, step: life.Join) -> Iterator[Event]:
    if table.seat_of(player) is not None:
        return
    if not (game.cooperative and table.status == "active"):
        _require_lobby(table)
    _require_room(game, table)
    yield life.SeatTaken(seat=len(table.seats), kind="human", player=player, entropy=step.entropy)


def add_bot(game: AnyGame, table: AnyTable, player: str, step: life.AddBot) -> Iterator[Event]:
    _require_host(table, player, "add a bot")
    _require_lobby(table)
    _require_room(game, table)
    yield _bot(game, len(table.seats), step.level)


def remove_seat(game: AnyGame, table: AnyTable, player: str, seat: int) -> Iterator[Event]:
    is_own = table.seat_of(player) == seat
    if not is_own:
        _require_host(table, player, "remove someone else")
    if not 0 <= seat < len(table.seats):
        raise Refusal("not_found", f"There is no seat {seat}.")
    if game.cooperative and table.status == "active":
        if not table.seats[seat].resigned:
            yield from resign_seat(game, table, seat, "resigned" if is_own else "removed")
        return
    _require_lobby(table)
    yield life.SeatVacated(seat=seat, player=table.seats[seat].player, removed=not is_own)
    if is_own and player == table.host:
        yield _next_host(table)


def fewest_seats(game: AnyGame, table: AnyTable) -> int:
    """A fork needs every seat of its position."""
    return table.max_seats if table.forked_from else game.min_seats


def start(game: AnyGame, table: AnyTable, player: str, step: life.Start) -> Iterator[Event]:
    _require_host(table, player, "start the match")
    _require_lobby(table)
    if len(table.seats) < (fewest := fewest_seats(game, table)):
        raise Refusal(
            "too_few_players", f"This match needs {fewest} at the table, and has {len(table.seats)}."
        )
    if game.has_automata:
        for seat in range(len(table.seats), game.max_seats):
            yield life.SeatTaken(seat=seat, kind="automaton")
    yield life.MatchStarted(entropy=step.entropy)


def resign(game: AnyGame, table: AnyTable, player: str) -> Iterator[Event]:
    require_unfinished(table)
    seat = table.live_seat_of(player)
    if seat is None and player == table.host:
        yield ABANDONED
    elif seat is None:
        raise Refusal("not_seated", "You have no seat in this match.")
    elif table.status == "lobby":
        yield from remove_seat(game, table, player, seat)
    else:
        yield from resign_seat(game, table, seat, "resigned")


def resign_seat(
    game: AnyGame, table: AnyTable, seat: int, reason: Literal["resigned", "removed", "timeouts"]
) -> Iterator[Event]:
    yield life.SeatResigned(seat=seat, reason=reason)
    others = [other for other in table.unresigned if other != seat]
    if len(others) == 1 and not game.cooperative:
        yield life.MatchFinished(winners=(others[0],), reason="resignation")
    elif not any(table.seats[other].has_person for other in others):
        yield ABANDONED
    elif table.seats[seat].player == table.host:
        yield _next_host(table)


def hand_over(table: AnyTable, player: str) -> Iterator[Event]:
    _require_host(table, player, "hand the match over")
    require_unfinished(table)
    yield _next_host(table)


def require_unfinished(table: AnyTable) -> None:
    if table.status == "finished":
        raise Refusal("not_active", "This match is over.")


def _next_host(table: AnyTable) -> Event:
    others = [person for person in table.people if person != table.host]
    return life.HostChanged(host=others[0]) if others else ABANDONED


def _bot(game: AnyGame, seat: int, level: Level) -> Event:
    if level not in game.bots:
        raise Refusal("invalid", f"{game.name} has no {level} bot.")
    return life.SeatTaken(seat=seat, kind="bot", level=level)


def _require_host(table: AnyTable, player: str, deed: str) -> None:
    if player != table.host:
        raise Refusal("not_host", f"Only the host can {deed}.")


def _require_lobby(table: AnyTable) -> None:
    require_unfinished(table)
    if table.status != "lobby":
        raise Refusal("already_started", "This match has already started.")


def _require_room(game: AnyGame, table: AnyTable) -> None:
    if not has_room(game, table):
        raise Refusal("match_full", "Every seat in this match is taken.")
