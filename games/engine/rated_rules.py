"""Engine 2's rules for a rated match: it is played by people from the start, and no host can void it."""

from collections.abc import Iterator

from events.chain import Json
from games.engine import lifecycle as life
from games.engine.game import AnyGame
from games.engine.seating_rules import SeatingRules, require_host, require_lobby
from games.engine.shapes import Event, Refusal
from games.engine.table import AnyTable

MIN_PEOPLE = 2
NO_BOTS = "A rated match can't have built-in bots."


class RatedRules(SeatingRules):
    can_be_rated = True

    def create(self, game: AnyGame, host: str, action: life.Create, options: Json) -> Iterator[Event]:
        if action.rated and (obstacle := _obstacle(game, action)):
            raise Refusal("invalid", obstacle, field="rated")
        yield from super().create(game, host, action, options)

    def add_bot(self, game: AnyGame, table: AnyTable, player: str, action: life.AddBot) -> Iterator[Event]:
        if table.rated:
            require_host(table, player, "add a bot")
            require_lobby(table)
            raise Refusal("invalid", NO_BOTS)
        yield from super().add_bot(game, table, player, action)

    def require_enough_seats(self, game: AnyGame, table: AnyTable) -> None:
        if table.rated and (people := len(table.people)) < (fewest := max(MIN_PEOPLE, game.min_seats)):
            detail = f"This rated match needs {fewest} people, and has {people}."
            raise Refusal("too_few_players", detail, min=fewest, taken=people)
        super().require_enough_seats(game, table)

    def remove_seat(self, game: AnyGame, table: AnyTable, player: str, seat: int) -> Iterator[Event]:
        if _hosts_rated_play(table, player) and table.seat_for(player) != seat:
            raise Refusal("already_started", "The host can't remove a player once a rated match has started.")
        yield from super().remove_seat(game, table, player, seat)

    def resign(self, game: AnyGame, table: AnyTable, player: str) -> Iterator[Event]:
        if _hosts_rated_play(table, player) and table.live_seat_of(player) is None:
            raise Refusal(
                "not_seated", "The host can't end a rated match once it has started, but can hand it over."
            )
        yield from super().resign(game, table, player)


def _hosts_rated_play(table: AnyTable, player: str) -> bool:
    return table.rated and table.status == "active" and player == table.host


def _obstacle(game: AnyGame, action: life.Create) -> str | None:
    if game.cooperative:
        return f"{game.name} is cooperative, so it can't be rated."
    if action.seeded:
        return "A match with a seed can't be rated, because its host knows the dice."
    if action.forked_from:
        return "A fork can't be rated."
    if action.bots or any(each.level for each in action.lineup):
        return NO_BOTS
    if action.max_seats < MIN_PEOPLE:
        return f"A rated match needs seats for {MIN_PEOPLE} people."
    return None
