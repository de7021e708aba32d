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
    # The seat is for `player`, who has not taken it yet.
    held: bool = False
    # Whether its person has made a move. `moves` also counts those that a bot made for them.
    has_played: bool = False
    takebacks_asked: int = 0

    @property
    def has_person(self) -> bool:
        return self.player is not None and not (self.resigned or self.held)

    @property
    def is_open(self) -> bool:
        """Whether it is a fork's seat that anyone may take."""
        return self.kind == "human" and self.player is None and not self.resigned


class LastMove(Struct, Generic[State], frozen=True, array_like=True):
    """The last move of one player, in a match with takebacks."""

    seat: int
    # The table's version and state before the move. The state is dropped once there is an obstacle.
    after_version: int
    state: State | None
    is_latest_command: bool = True
    has_restarted_clock: bool = False
    # Why it can't be taken back: a key of `takebacks.REASONS`.
    obstacle: str | None = None
    # The other players' seats that have moved since. It can be taken back only if all are marked as bots.
    followed_by: tuple[int, ...] = ()
    # The seats that an open request has asked, and those of them that have yet to agree.
    asked: tuple[int, ...] = ()
    waiting_for: tuple[int, ...] = ()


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
    # For each seat that a rematch or a fork began with, the person it was for.
    lineup: tuple[str | None, ...] = ()
    # Those who take part without a seat, besides the host.
    watchers: tuple[str, ...] = ()
    removed: tuple[str, ...] = ()
    # The seats that resigned during play, in the order in which they last did.
    leavers: tuple[int, ...] = ()
    finished_at: datetime | None = None
    rated: bool = False
    # Whether the queue chose the players.
    queued: bool = False
    takebacks: bool = False
    # At most one for each seat, oldest first.
    last_moves: tuple[LastMove[State], ...] = ()

    def seat_for(self, player: str | None) -> int | None:
        """The seat that names this player, even if it is only held or they were removed."""
        if player is not None:
            for number, seat in enumerate(self.seats):
                if seat.player == player:
                    return number
        return None

    def seat_of(self, player: str | None) -> int | None:
        """The seat that this player has taken, even if they have resigned since."""
        number = self.seat_for(player)
        return None if number is None or self.seats[number].held or player in self.removed else number

    def live_seat_of(self, player: str | None) -> int | None:
        """The seat that this player plays now."""
        number = self.seat_for(player)
        return number if number is not None and self.seats[number].has_person else None

    def is_host(self, player: str | None) -> bool:
        """A host whom staff removed stays in `host` if the match ended with nobody to take over."""
        return player == self.host and player not in self.removed

    def is_moderator(self, player: str | None) -> bool:
        """Whether the player controls others' seats and texts. A host whom the queue chose does not."""
        return self.is_host(player) and not self.queued

    def is_member(self, player: str | None) -> bool:
        """Members read the match and its chat, and can play it again."""
        return self.is_host(player) or self.seat_of(player) is not None or player in self.watchers

    def is_invited(self, player: str | None) -> bool:
        """Whether this rematch or fork is waiting for a player of the earlier match."""
        if (number := self.seat_for(player)) is not None:
            return self.seats[number].held
        is_expected = player in self.invited and player not in self.lineup and player != self.host
        return is_expected and self.status == "lobby"

    @property
    def people(self) -> list[str]:
        """The players who are seated and have not resigned."""
        return [seat.player for seat in self.seats if seat.player and seat.has_person]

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


def require_active(table: AnyTable) -> None:
    if table.status != "active":
        require_unfinished(table)
        raise Refusal("not_active", "This match has not started yet.")


def or_the_host(table: AnyTable) -> str:
    """The end of a refusal that says who may act on a player's texts or shares."""
    return "" if table.queued else " or the host"


def waiting_for(game: AnyGame, table: AnyTable) -> list[int]:
    return list(game.waiting_for(table.state)) if table.status == "active" else []


def deadline(game: AnyGame, table: AnyTable) -> datetime | None:
    """When the turn clock runs out for the person whom the match is waiting for."""
    if table.turn_seconds and any(table.seats[seat].has_person for seat in waiting_for(game, table)):
        return table.asked_at + timedelta(seconds=table.turn_seconds)
    return None


def awaited_people(game: AnyGame, table: AnyTable) -> list[str]:
    seats = (table.seats[number] for number in waiting_for(game, table))
    return [seat.player for seat in seats if seat.player and seat.has_person]


def idle_since(game: AnyGame, table: AnyTable) -> datetime | None:
    """Since when the match has waited for someone, if another person could claim it after a long wait."""
    if table.status == "lobby":
        return table.at if set(table.people) - {table.host} else None
    if game.cooperative or table.turn_seconds:
        return None
    awaited = awaited_people(game, table)
    return table.asked_at if 0 < len(awaited) < len(table.people) else None
