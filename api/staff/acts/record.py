"""The record of what staff have done."""

from datetime import timedelta
from typing import Any, NamedTuple

from django.utils import timezone

from api.models import Player, StaffAct
from games.engine.shapes import Refusal

LIFETIME = timedelta(days=2 * 365)
READING_INTERVAL = timedelta(hours=1)

DESCRIPTIONS = {
    "ban": "Banned a player",
    "unban": "Lifted a ban",
    "rename": "Renamed a player",
    "mark_bot": "Marked a player as a bot",
    "remove_seat": "Removed a player from a match",
    "delete_message": "Deleted a message",
    "redact": "Redacted a text",
    "clear_title": "Cleared a title and description",
    "unpublish": "Unpublished a match",
    "close_report": "Closed a report",
    "issue_invitation": "Issued an invitation",
    "revoke_invitation": "Revoked an invitation",
    "read_talk": "Opened a match's talk",
    "recover": "Ran tabletop recover",
    "invite": "Ran tabletop invite",
    "make_staff": "Made a player staff",
    "remove_staff": "Took staff rights away",
}


class Actor(NamedTuple):
    """Who acts, and why."""

    staff: str
    reason: str

    def record(self, act: str, player: Player | None = None, **fields: Any) -> None:
        """Lock `player` first, so that they are not erased before the commit."""
        StaffAct.objects.create(staff=self.staff, reason=self.reason, act=act, player=player, **fields)
        # The reason for a ban is needed for as long as the ban lasts.
        old = StaffAct.objects.filter(created_at__lt=timezone.now() - LIFETIME)
        old.exclude(act="ban", player__is_banned=True).delete()


def record_reading(staff: str, match: str) -> None:
    recent = StaffAct.objects.filter(created_at__gt=timezone.now() - READING_INTERVAL)
    if not recent.filter(act="read_talk", staff=staff, match=match).exists():
        Actor(staff, "").record("read_talk", match=match)


def report_detail(report: str) -> str:
    return f"Report {report}"


def existing(player: Player | None) -> Player:
    if player is None:
        raise Refusal("not_found", "This player has erased their account.")
    return player
