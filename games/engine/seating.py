"""Questions about a table's seats, answered by the engine version of its match."""

from games.engine import versions
from games.engine.game import AnyGame
from games.engine.table import AnyTable


def has_room(game: AnyGame, table: AnyTable) -> bool:
    """Whether one more person or bot can take a seat."""
    return versions.get(table.engine).has_room(game, table)


def fewest_seats(game: AnyGame, table: AnyTable) -> int:
    """The number of seats that must be taken before the match can start."""
    return versions.get(table.engine).fewest_seats(game, table)
