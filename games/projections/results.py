"""The projection of a finished match onto a row for each seat."""

from typing import Any

from games.engine.game import AnyGame
from games.engine.results import SeatResult, counts_for_ratings, results_of
from games.engine.table import AnyTable
from games.models import Match, Result
from games.projections import standings

# The columns that follow from the match's own log.
OWN_COLUMNS = (*SeatResult._fields, "game", "finished_at", "is_fork", "is_queued", "is_rated")


def of(game: AnyGame, table: AnyTable) -> list[dict[str, Any]]:
    counts = counts_for_ratings(table)
    shared = {
        "game": table.game,
        "finished_at": table.finished_at,
        "is_fork": table.forked_from is not None,
        "is_queued": table.queued,
    }
    return [
        each._asdict() | shared | {"is_rated": counts and each.player is not None}
        for each in results_of(game, table)
    ]


def stored(match: str) -> list[dict[str, Any]]:
    return list(Result.objects.filter(match=match).order_by("seat").values(*OWN_COLUMNS))


def finishes(before: AnyTable, after: AnyTable) -> bool:
    return after.status == "finished" and before.status != "finished"


def record(game: AnyGame, table: AnyTable) -> None:
    """In the transaction that finishes the match. It touches no shared row, so it waits for nobody."""
    _insert(table.id, of(game, table))
    Match.objects.filter(id=table.id).update(has_results=True)


def replace(game: AnyGame, table: AnyTable) -> None:
    """For a rebuild, which holds the match's lock. Rows that were wrong or missing are left pending."""
    expected, found = of(game, table), stored(table.id)
    if expected or found:
        for each in sorted({table.game, *(row["game"] for row in found)}):
            standings.lock(each)
        if expected != found:
            standings.withdraw(table.id)
            _insert(table.id, expected)
        elif not standings.is_sound(table.id):
            standings.make_pending(table.id)
    Match.objects.filter(id=table.id).update(has_results=table.status == "finished")


def _insert(match: str, rows: list[dict[str, Any]]) -> None:
    Result.objects.bulk_create(
        Result(match=match, is_pending=row["player"] is not None, **row) for row in rows
    )
