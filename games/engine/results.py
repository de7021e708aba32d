"""Each seat's result in a finished match, and whether a rated match counts."""

from typing import NamedTuple

from games.engine.game import AnyGame
from games.engine.lifecycle import ENDINGS
from games.engine.table import AnyTable


class SeatResult(NamedTuple):
    seat: int
    player: str | None
    # `won`, `lost`, `drawn`, `left` or `undecided`.
    result: str
    # One more than the number of seats that did better.
    place: int


def results_of(game: AnyGame, table: AnyTable) -> list[SeatResult]:
    """The winners come first, then the others, then the leavers. The first to leave is last of all."""
    if table.outcome is None or table.state is None:
        return []
    leavers = [number for number in table.leavers if table.seats[number].resigned]
    # A fork may have seats that nobody came to play.
    stayers = [number for number in table.unresigned if not table.seats[number].held]
    winners = [number for number in stayers if number in table.outcome.winners]
    others = _result_without_a_win(game, table)
    found = dict.fromkeys(stayers, (others, 1 + len(winners))) | dict.fromkeys(winners, ("won", 1))
    found |= {number: ("left", place) for place, number in enumerate(reversed(leavers), 1 + len(stayers))}
    return [SeatResult(number, table.seats[number].player, *found[number]) for number in sorted(found)]


def counts_for_ratings(table: AnyTable) -> bool:
    """Every person's seat must have moved. At least two of the people must have moved without a bot."""
    people = [seat for seat in table.seats if seat.player]
    return table.rated and all(seat.moves for seat in people) and sum(seat.has_played for seat in people) > 1


def _result_without_a_win(game: AnyGame, table: AnyTable) -> str:
    assert table.outcome is not None
    if table.outcome.winners:
        return "lost"
    if game.cooperative or table.outcome.reason in ENDINGS:
        return "undecided"
    # Engine 1 names no winner if the bot of a leaver has won.
    by_rules = game.outcome(table.state) if table.engine == 1 else None
    return "lost" if by_rules and by_rules.winners else "drawn"
