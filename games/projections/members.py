"""The projection that finds a player's matches."""

from games.engine.table import AnyTable
from games.models import Member


def of(table: AnyTable) -> dict[str, bool]:
    """For the host and each seated player, whether they have resigned."""
    return {table.host: False} | {seat.player: seat.resigned for seat in table.seats if seat.player}


def stored(match: str) -> dict[str, bool]:
    return dict(Member.objects.filter(match=match).values_list("player", "has_resigned"))


def project(before: AnyTable | None, after: AnyTable) -> None:
    if before is None or of(before) != of(after):
        Member.objects.filter(match=after.id).delete()
        Member.objects.bulk_create(
            Member(match=after.id, player=player, has_resigned=has_resigned)
            for player, has_resigned in of(after).items()
        )
