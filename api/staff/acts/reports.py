"""Closes a report."""

from api.accounts.services import lock_player
from api.models import Player, Report
from api.moderation import reports
from api.staff.acts.record import Actor, report_detail
from games.engine.shapes import Refusal


def close(actor: Actor, report: str) -> None:
    """The record names no player, since a player's download would then tell them of the report."""
    with lock_player(actor.staff):
        if (row := Report.objects.select_for_update().filter(id=report, closed_at=None).first()) is None:
            raise Refusal("not_found", "This report has already been closed.")
        other_staff = Player.objects.filter(is_staff=True, is_banned=False).exclude(id=actor.staff)
        if row.author_id == actor.staff and other_staff.exists():
            raise Refusal("invalid", "This report is about you, so other staff must close it.")
        reports.close(row)
        actor.record("close_report", match=row.match, detail=report_detail(row.id))
