from collections.abc import Callable

from api.accounts.services import lock_player
from api.guests.ending import record_join
from api.http import throttling
from api.moderation.selectors import has_blocked
from games.engine.shapes import Refusal
from games.services.writing import WriteResult


def join_within_rates(player: str, join: Callable[[], WriteResult]) -> WriteResult:
    """Only a join that takes a seat counts. Past a rate, or after a block, the transaction is rolled back."""
    with lock_player(player):
        result = join()
        if result.entries:
            # Checked afterwards, because the host is certain only under the match's lock.
            if has_blocked(result.table.host, player):
                raise Refusal("blocked_by_host", "The host keeps this match closed to you.")
            match = result.table.id
            throttling.spend_all((throttling.JOINS, f"{match} {player}"), (throttling.JOINS_BY_MATCH, match))
            record_join(result.table, player)
        return result
