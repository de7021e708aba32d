"""The state of a match after an event: its seats, its settings and its game's state."""

from datetime import datetime, timedelta
from typing import Any, Generic, Literal

from msgspec import Struct
from msgspec.structs import replace

from events.chain import Json
from games.engine.game import AnyGame, Outcome, State
from games.engine.shapes import Kind, Refusal

Status = Literal["lobby", "active", "finished"]


class Seat(Struct, frozen=True, array_like=True):
    kind: Kind
    player: str | None = None
    level: str | None = None
    resigned: bool = False
    moves: int = 0
    timeouts_in_a_row: int = 0

    @property
    def has_person(self) -> bool:
        return self.kind == "human" and not self.resigned


class Table(Struct, Generic[State], frozen=True, array_like=True):
    id: str
    game: str
    rules: int
    options: Json
    visibility: str
    max_seats: int
    turn_seconds: int | None
    seeded: bool
    seed: str
    host: str
    created_at: datetime
    at: datetime
    # When the match began to wait for the current decision. The turn clock runs from this time.
    asked_at: datetime
    version: int = 0
    head: str | None = None
    status: Status = "lobby"
    seats: tuple[Seat, ...] = ()
    entropy: tuple[str, ...] = ()
    state: State | None = None
    outcome: Outcome | None = None
    redacted: frozenset[int] = frozenset()
    # Former players, who may join a rematch or a fork by its id.
    invited: tuple[str, ...] = ()
    rematch: str | None = None
    forked_from: Json | None = None
    # A fork's starting position, until it starts.
    position: str | None = None
    engine: int = 1

    def seat_of(self, player: str | None) -> int | None:
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def live_seat_of(self, player: str | None) -> int | None:
        """This player's seat, or None if they have resigned: they are then a spectator."""
        number = self.seat_of(player)
        return None if number is None or self.seats[number].resigned else number

    def is_member(self, player: str | None) -> bool:
        return player == self.host or self.seat_of(player) is not None

    @property
    def people(self) -> list[str]:
        """The players who are seated and have not resigned."""
        return [seat.player for seat in self.seats if seat.player and not seat.resigned]

    @property
    def unresigned(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats) if not seat.resigned]


AnyTable = Table[Any]


def with_seat(table: AnyTable, number: int, seat: Seat) -> AnyTable:
    return replace(table, seats=(*table.seats[:number], seat, *table.seats[number + 1 :]))


def with_entropy(table: AnyTable, entropy: str | None) -> AnyTable:
    return table if entropy is None else replace(table, entropy=(*table.entropy, entropy))


def require_unfinished(table: AnyTable) -> None:
    if table.status == "finished":
        raise Refusal("not_active", "This match is over.")


def waiting_for(game: AnyGame, table: AnyTable) -> list[int]:
    return list(game.waiting_for(table.state)) if table.status == "active" else []


def deadline(game: AnyGame, table: AnyTable) -> datetime | None:
    """When the turn clock runs out for the person whom the match is waiting for."""
    if table.turn_seconds and any(table.seats[seat].has_person for seat in waiting_for(game, table)):
        return table.asked_at + timedelta(seconds=table.turn_seconds)
    return None


def awaited_people(game: AnyGame, table: AnyTable) -> list[str]:
    seats = (table.seats[number] for number in waiting_for(game, table))
    return [seat.player for seat in seats if seat.player and not seat.resigned]
