"""The acts of staff that the API offers too. Each commits with its record."""

from api.accounts.services import lock_both
from api.chat import services as chat
from api.models import Message, StaffAct
from api.moderation.evidence import event_at, original_of, writer_of
from games.engine.table import AnyTable
from games.services import redactions
from games.services.writing import WriteOptions, WriteResult


def delete_message(staff: str, message: Message, reason: str | None) -> bool:
    """False if it has been deleted meanwhile."""
    with lock_both(staff, message.player_id) as author:
        rows = Message.objects.filter(id=message.id, player__isnull=False)
        if not rows.exists():
            return False
        chat.erase(message.match, rows)
        StaffAct.objects.create(
            staff=staff,
            act="delete_message",
            reason=reason or "",
            player=author,
            match=message.match,
            detail=f"Message {message.number}",
        )
        return True


def redact(
    staff: str, table: AnyTable, version: int, reason: str | None, options: WriteOptions
) -> WriteResult:
    """Nothing is recorded for the host or the author, who need no staff right, or if nothing changes."""
    entry = event_at(table.id, version)
    if entry is None or table.is_moderator(staff) or staff == (writer := writer_of(original_of(entry))):
        return redactions.redact(table.id, version, staff, True, options)
    with lock_both(staff, writer) as author:
        result = redactions.redact(table.id, version, staff, True, options)
        if result.entries:
            StaffAct.objects.create(
                staff=staff,
                act="redact",
                reason=reason or "",
                player=author,
                match=table.id,
                detail=f"Event {version}",
            )
        return result
