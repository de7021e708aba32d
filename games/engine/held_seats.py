"""Engine 2's seating rules: a rematch or a fork holds each seat for the person who had it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from msgspec.structs import replace

from events.chain import Json
from games.engine import lifecycle as life
from games.engine.game import AnyGame, Outcome
from games.engine.seat_events import keeps_owners
from games.engine.seating_rules import SeatingRules, require_host, require_lobby, require_seats
from games.engine.shapes import Event, Refusal
from games.engine.table import AnyTable, require_unfinished

LOBBY_LIFETIME = timedelta(days=30)


class HeldSeatRules(SeatingRules):
    """A fork's seats keep their numbers, since the position refers to them. A rematch's seats move up."""

    # A fork may inherit 48 seats, and must still have room for newcomers.
    max_seats_ever = 64

    def create(self, game: AnyGame, host: str, action: life.Create, options: Json) -> Iterator[Event]:
        if not action.lineup:
            if action.forked_from:
                raise Refusal("invalid", "A fork must name the seats of its position.")
            yield from super().create(game, host, action, options)
            return
        yield from super().create(game, host, action.model_copy(update={"play": False, "bots": ()}), options)
        if action.play:
            players = [each.player for each in action.lineup]
            seat = players.index(host) if host in players else len(players)
            yield life.SeatTaken(seat=seat, kind="human", player=host)
        for seat, each in enumerate(action.lineup):
            if each.level:
                yield self.seat_bot(game, seat, each.level)

    def has_room(self, game: AnyGame, table: AnyTable) -> bool:
        if table.status == "lobby" and any(seat.is_open for seat in table.seats):
            return True
        return (game.cooperative or not table.forked_from) and super().has_room(game, table)

    def join(self, game: AnyGame, table: AnyTable, player: str, action: life.Join) -> Iterator[Event]:
        if table.live_seat_of(player) is not None:
            return
        if not (game.cooperative and table.status == "active"):
            require_lobby(table)
        seat = table.seat_for(player)
        if seat is None:
            self.require_room(game, table)
            seat = _free_seat(table, player)
        elif table.seats[seat].resigned and not game.seats_can_return:
            raise Refusal("not_seated", "You have resigned your seat, and can't take it again.")
        elif table.seats[seat].resigned and len(table.unresigned) >= table.max_seats:
            raise Refusal("match_full", "Every seat in this match is taken.", max=table.max_seats)
        again = seat < len(table.seats) and table.seats[seat].resigned
        yield life.SeatTaken(seat=seat, kind="human", player=player, entropy=action.entropy, again=again)

    def add_bot(self, game: AnyGame, table: AnyTable, player: str, action: life.AddBot) -> Iterator[Event]:
        """With no seat named, the bot gets a free one or else the first that is held."""
        require_host(table, player, "add a bot")
        require_lobby(table)
        held = [] if keeps_owners(game, table) else [n for n, seat in enumerate(table.seats) if seat.held]
        seat = action.seat
        if seat is None and (self.has_room(game, table) or not held):
            self.require_room(game, table)
            seat = _free_seat(table, None)
        elif seat is None or seat in held:
            seat = held[0] if seat is None else seat
            yield vacated(table, seat, by_host=True).model_copy(update={"seat_stays": True})
        elif not (0 <= seat < len(table.seats) and table.seats[seat].is_open):
            raise Refusal("invalid", f"Seat {seat} is neither held nor open.", seat=seat)
        yield self.seat_bot(game, seat, action.level)

    def remove_seat(self, game: AnyGame, table: AnyTable, player: str, seat: int) -> Iterator[Event]:
        is_own = table.seat_for(player) == seat
        if not is_own:
            if table.queued:
                raise Refusal("not_host", "Nobody can remove another player from a quick match.")
            require_host(table, player, "remove someone else")
        if not 0 <= seat < len(table.seats) or table.seats[seat].is_open:
            raise Refusal("not_found", f"There is nobody in seat {seat}.", seat=seat)
        require_unfinished(table)
        found = table.seats[seat]
        if found.held and (is_own or not found.resigned):
            yield vacated(table, seat, by_host=not is_own)
        elif found.resigned and (game.cooperative or table.status == "lobby"):
            if not is_own and found.player and found.player not in table.removed:
                yield life.SeatResigned(seat=seat, reason="removed")
        elif table.status == "lobby":
            yield vacated(table, seat, by_host=not is_own)
            if is_own and player == table.host:
                yield self.next_host(table)
        elif found.resigned:
            raise Refusal("already_started", "That seat has already resigned.")
        else:
            yield from super().remove_seat(game, table, player, seat)

    def require_enough_seats(self, game: AnyGame, table: AnyTable) -> None:
        present = sum(not (seat.held or seat.is_open or seat.resigned) for seat in table.seats)
        needs_everyone = table.forked_from is not None and not game.seats_can_return
        require_seats(present, len(table.unresigned) if needs_everyone else game.min_seats)

    def begin(self, game: AnyGame, table: AnyTable, action: life.Start) -> Iterator[Event]:
        if not table.forked_from:
            for seat in reversed(range(len(table.seats))):
                if table.seats[seat].held:
                    yield vacated(table, seat, by_host=False)
            table = replace(table, seats=tuple(seat for seat in table.seats if not seat.held))
        yield from super().begin(game, table, action)

    def fork_state(self, game: AnyGame, table: AnyTable, state: object) -> object:
        """Newcomers join the position, and the seats of absent players leave it."""
        for number, seat in enumerate(table.seats):
            if game.cooperative and number >= len(table.lineup):
                state = game.joined(state)
            if game.seats_can_return and (seat.held or seat.resigned):
                state = game.left(state, number)
        return state

    def resign(self, game: AnyGame, table: AnyTable, player: str) -> Iterator[Event]:
        require_unfinished(table)
        seat = table.seat_for(player)
        if player == table.host and table.live_seat_of(player) is None:
            yield life.MatchFinished(winners=(), reason="ended_by_host")
        elif seat is not None and table.seats[seat].held:
            yield vacated(table, seat, by_host=False)
        else:
            yield from super().resign(game, table, player)

    def finish(self, table: AnyTable, outcome: Outcome) -> Event:
        """A bot that has replaced a person is a rival like any other, and can win."""
        return life.MatchFinished(winners=outcome.winners, reason=outcome.reason)

    def closes_at(self, table: AnyTable) -> datetime | None:
        return table.at + LOBBY_LIFETIME if table.status == "lobby" else None


def _free_seat(table: AnyTable, player: str | None) -> int:
    """An open seat, and first of all the one that was this player's. Otherwise a new seat."""
    open_seats = [number for number, seat in enumerate(table.seats) if seat.is_open]
    own = [number for number in open_seats if table.lineup[number] == player]
    return (*own, *open_seats, len(table.seats))[0]


def vacated(table: AnyTable, number: int, by_host: bool) -> life.SeatVacated:
    seat = table.seats[number]
    return life.SeatVacated(
        seat=number,
        player=seat.player,
        removed=by_host,
        was_held=seat.held,
        seat_stays=table.forked_from is not None and number < len(table.lineup),
    )
