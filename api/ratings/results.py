"""How each seat ended one match."""

from collections.abc import Sequence

from api.ratings.schemas import MatchResults, SeatRating, SeatResult
from games.engine.table import AnyTable
from games.models import Result


def results_of(table: AnyTable) -> MatchResults:
    rows = list(Result.objects.filter(match=table.id).order_by("seat")) if table.status == "finished" else []
    return MatchResults(
        results=[
            SeatResult(
                seat=row.seat, player=row.player, result=row.result, place=row.place, rating=_rating(row)
            )
            for row in rows
        ],
        rated=_progress(table, rows),
    )


def _rating(row: Result) -> SeatRating | None:
    if row.rating_before is None or row.rating is None:
        return None
    return SeatRating(before=row.rating_before, after=row.rating)


def _progress(table: AnyTable, rows: Sequence[Result]) -> str:
    if not table.rated:
        return "no"
    rated = [row for row in rows if row.is_rated]
    if table.status != "finished" or any(row.rating is None for row in rated):
        return "pending"
    return "counted" if rated else "not_counted"
