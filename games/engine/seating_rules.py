"""Engine 1's rules for opening a match, taking a seat, starting and leaving.

Stored matches are verified against this code. To change a rule, override it in a new engine version.
"""

from collections.abc import Iterator, Mapping
from datetime import datetime
from typing import Literal

from events.chain import Json
from games.engine import lifecycle as life
from games.engine.game import AnyGame, Outcome
from games.engine.seat_events import evolve_seats
from games.engine.shapes import Event, Level, Refusal
from games.engine.table import (
    AnyTable,
    awaited_people,
    idle_since,
    require_unfinished,
)

ABANDONED = life.MatchFinished(winners=(), reason="abandoned")


class SeatingRules:
    """A method that yields events decides a command, and raises Refusal if the command is not allowed."""

    number: int
    events: Mapping[str, type[Event]]

    # A resigned seat keeps its number, so joining and leaving need a limit besides the match's `max_seats`.
    max_seats_ever = 48
    timeouts_to_resign = 3
    can_be_rated = False

    def create(self, game: AnyGame, host: str, action: life.Create, options: Json) -> Iterator[Event]:
        """`options` is the command's options with their defaults, as the log will hold them."""
        if not game.min_seats <= action.max_seats <= game.max_seats:
            raise Refusal(
                "invalid",
                f"{game.name} has {game.min_seats} to {game.max_seats} seats.",
                game=game.id,
                min=game.min_seats,
                max=game.max_seats,
            )
        if action.play + len(action.bots) > action.max_seats:
            raise Refusal(
                "invalid",
                f"That is too many bots for {action.max_seats} seats.",
                max=action.max_seats - action.play,
            )
        if action.turn_seconds and game.cooperative:
            raise Refusal("invalid", f"{game.name} has no turns, and so no turn clock.", game=game.id)
        if action.seeded and action.visibility == "public":
            raise Refusal("invalid", "A match with a seed can't be public, because its host knows the dice.")
        if action.rated and not self.can_be_rated:
            raise Refusal("invalid", "A rated match needs a newer engine version.", field="rated")
        created = self.events["match_created"]
        # Each field of the command goes to the event's field of the same name, if there is one.
        copied = action.model_dump(include=set(created.model_fields) - {"type"})
        decided = {"engine": self.number, "rules": game.rules, "options": options, "host": host}
        yield created(**copied | decided, sealed=life.Seed(seed=action.seed))
        if action.play:
            yield life.SeatTaken(seat=0, kind="human", player=host)
        for seat, level in enumerate(action.bots, start=int(action.play)):
            yield self.seat_bot(game, seat, level)

    def has_room(self, game: AnyGame, table: AnyTable) -> bool:
        is_open = table.status == "lobby" or (table.status == "active" and game.cooperative)
        return is_open and len(table.unresigned) < table.max_seats and len(table.seats) < self.max_seats_ever

    def require_enough_seats(self, game: AnyGame, table: AnyTable) -> None:
        # A fork needs every seat of its position.
        require_seats(len(table.seats), table.max_seats if table.forked_from else game.min_seats)

    def closes_at(self, table: AnyTable) -> datetime | None:
        """When an idle lobby is closed."""
        return None

    def fork_state(self, game: AnyGame, table: AnyTable, state: object) -> object:
        """The state that a fork starts with, given its reopened position."""
        return state

    def join(self, game: AnyGame, table: AnyTable, player: str, action: life.Join) -> Iterator[Event]:
        if table.seat_for(player) is not None:
            return
        if not (game.cooperative and table.status == "active"):
            require_lobby(table)
        self.require_room(game, table)
        yield life.SeatTaken(seat=len(table.seats), kind="human", player=player, entropy=action.entropy)

    def add_bot(self, game: AnyGame, table: AnyTable, player: str, action: life.AddBot) -> Iterator[Event]:
        require_host(table, player, "add a bot")
        require_lobby(table)
        if action.seat is not None:
            raise Refusal("invalid", f"Seat {action.seat} is neither held nor open.", seat=action.seat)
        self.require_room(game, table)
        yield self.seat_bot(game, len(table.seats), action.level)

    def remove_seat(self, game: AnyGame, table: AnyTable, player: str, seat: int) -> Iterator[Event]:
        is_own = table.seat_for(player) == seat
        if not is_own:
            require_host(table, player, "remove someone else")
        if not 0 <= seat < len(table.seats):
            raise Refusal("not_found", f"There is no seat {seat}.", seat=seat)
        # A host who plays must not be able to remove a rival.
        is_referee = not is_own and table.seat_for(player) is None and table.seats[seat].has_person
        if table.status == "active" and (game.cooperative or is_referee):
            if not table.seats[seat].resigned:
                yield from self.resign_seat(game, table, seat, "resigned" if is_own else "removed")
            return
        require_lobby(table)
        yield life.SeatVacated(seat=seat, player=table.seats[seat].player, removed=not is_own)
        if is_own and player == table.host:
            yield self.next_host(table)

    def start(self, game: AnyGame, table: AnyTable, player: str, action: life.Start) -> Iterator[Event]:
        require_host(table, player, "start the match")
        require_lobby(table)
        self.require_enough_seats(game, table)
        yield from self.begin(game, table, action)

    def begin(self, game: AnyGame, table: AnyTable, action: life.Start) -> Iterator[Event]:
        if game.has_automata:
            for seat in range(len(table.seats), game.max_seats):
                yield life.SeatTaken(seat=seat, kind="automaton")
        yield life.MatchStarted(entropy=action.entropy)

    def resign(self, game: AnyGame, table: AnyTable, player: str) -> Iterator[Event]:
        require_unfinished(table)
        seat = table.live_seat_of(player)
        if seat is None and player == table.host:
            yield ABANDONED
        elif seat is None:
            raise Refusal("not_seated", "You have no seat in this match.")
        elif table.status == "lobby":
            yield from self.remove_seat(game, table, player, seat)
        else:
            yield from self.resign_seat(game, table, seat, "resigned")

    def resign_seat(
        self, game: AnyGame, table: AnyTable, seat: int, reason: Literal["resigned", "removed", "timeouts"]
    ) -> Iterator[Event]:
        yield life.SeatResigned(seat=seat, reason=reason)
        yield from self.after_resignation(game, table, seat)

    def after_resignation(self, game: AnyGame, table: AnyTable, seat: int) -> Iterator[Event]:
        others = [other for other in table.unresigned if other != seat]
        if len(others) == 1 and not game.cooperative:
            yield life.MatchFinished(winners=(others[0],), reason="resignation")
        elif not any(table.seats[other].has_person for other in others):
            yield ABANDONED
        elif table.seats[seat].player == table.host:
            yield self.next_host(table)

    def after_timeout(self, game: AnyGame, table: AnyTable, seat: int) -> Iterator[Event]:
        if table.status == "active" and table.seats[seat].timeouts_in_a_row >= self.timeouts_to_resign:
            yield from self.resign_seat(game, table, seat, "timeouts")

    def hand_over(self, table: AnyTable, player: str, seat: int | None) -> Iterator[Event]:
        require_host(table, player, "hand the match over")
        require_unfinished(table)
        if seat is None:
            yield self.next_host(table)
            return
        chosen = table.seats[seat] if 0 <= seat < len(table.seats) else None
        if not (chosen and chosen.player and chosen.has_person) or chosen.player == player:
            raise Refusal("invalid", f"Seat {seat} has no other person who could be the host.", seat=seat)
        yield life.HostChanged(host=chosen.player, reason="handed_over")

    def claim(
        self, game: AnyGame, table: AnyTable, player: str, action: life.Claim, at: datetime
    ) -> Iterator[Event]:
        if table.live_seat_of(player) is None:
            raise Refusal("not_seated", "Only a seated player can claim a match.")
        require_unfinished(table)
        since = idle_since(game, table)
        absent = [table.host] if table.status == "lobby" else awaited_people(game, table)
        if player in absent:
            raise Refusal("not_claimable", "This match is waiting for you.")
        if since is None:
            raise Refusal(
                "not_claimable", "A claim needs a competitive match with no clock that waits for a person."
            )
        if (at - since).total_seconds() < action.idle_seconds:
            raise Refusal("not_claimable", "This match has not waited long enough.")
        if table.status == "lobby":
            yield life.HostChanged(host=player, reason="claimed")
        elif (seat := table.seat_for(absent[0])) is not None:
            yield life.SeatResigned(seat=seat, reason="timeouts", claimed=True)
            yield from self.after_resignation(game, table, seat)

    def finish(self, table: AnyTable, outcome: Outcome) -> Event:
        """The event that ends a match with the game's outcome. A resigned seat does not win."""
        winners = tuple(seat for seat in outcome.winners if not table.seats[seat].resigned)
        return life.MatchFinished(winners=winners, reason=outcome.reason)

    def next_host(self, table: AnyTable) -> Event:
        others = [person for person in table.people if person != table.host]
        return life.HostChanged(host=others[0]) if others else ABANDONED

    def seat_bot(self, game: AnyGame, seat: int, level: Level) -> Event:
        if level not in game.bots:
            raise Refusal(
                "invalid",
                f"{game.name} has no {level} bot.",
                game=game.id,
                level=level,
                allowed=list(game.bots),
            )
        return life.SeatTaken(seat=seat, kind="bot", level=level)

    def require_room(self, game: AnyGame, table: AnyTable) -> None:
        if not self.has_room(game, table):
            raise Refusal("match_full", "Every seat in this match is taken.", max=table.max_seats)

    def evolve(self, game: AnyGame, table: AnyTable, event: Event) -> AnyTable:
        return evolve_seats(game, table, event)


def require_seats(taken: int, fewest: int) -> None:
    if taken < fewest:
        raise Refusal(
            "too_few_players",
            f"This match needs {fewest} at the table, and has {taken}.",
            min=fewest,
            taken=taken,
        )


def require_host(table: AnyTable, player: str, to_do: str) -> None:
    if player != table.host:
        raise Refusal("not_host", f"Only the host can {to_do}.")


def require_lobby(table: AnyTable) -> None:
    require_unfinished(table)
    if table.status != "lobby":
        raise Refusal("already_started", "This match has already started.")
