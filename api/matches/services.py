from collections.abc import Callable

from api.accounts.services import lock_player
from api.http import throttling
from games.services.writing import WriteResult


def join_within_rates(player: str, join: Callable[[], WriteResult]) -> WriteResult:
    """Only a join that takes a seat counts. Past a rate, the transaction is rolled back."""
    with lock_player(player):
        result = join()
        if result.entries:
            match = result.table.id
            throttling.spend_all((throttling.JOINS, f"{match} {player}"), (throttling.JOINS_BY_MATCH, match))
        return result
