"""Takes down or corrects what players have written."""

from api.accounts.services import lock_both, lock_player
from api.details import services as details
from api.models import MatchDetails, Message, Player
from api.moderation import staff_acts
from api.moderation.evidence import event_at, original_of, writer_of
from api.staff.acts.record import Actor, existing
from games.engine.shapes import Refusal
from games.services import redactions
from games.services.writing import NO_OPTIONS


def delete_message(actor: Actor, message: str) -> None:
    row = Message.objects.filter(id=message).first()
    if row is None or not staff_acts.delete_message(actor.staff, row, actor.reason):
        raise Refusal("not_found", "This message has already been deleted.")


def redact(actor: Actor, match: str, version: int) -> None:
    """A fork's copy is redacted at its original, which reaches every copy after the commit."""
    if (entry := event_at(match, version)) is None:
        raise Refusal("not_found", f"This match has no event {version}.", version=version)
    original = original_of(entry)
    with lock_both(actor.staff, writer_of(original)) as author:
        if not redactions.redact(original.match, original.version, actor.staff, True, NO_OPTIONS).entries:
            raise Refusal("not_found", "This text has already been redacted.")
        actor.record("redact", author, match=original.match, detail=f"Event {original.version}")


def rename(actor: Actor, player: str, name: str) -> None:
    with lock_both(actor.staff, player) as found:
        if existing(found).name == name:
            raise Refusal("invalid", "This player already has that name.")
        Player.objects.filter(id=player).update(name=name)
        details.refresh_names(player)
        actor.record("rename", found)


def mark_as_bot(actor: Actor, player: str) -> None:
    with lock_both(actor.staff, player) as found:
        if existing(found).is_bot:
            raise Refusal("invalid", "This player is already marked as a bot.")
        Player.objects.filter(id=player).update(is_bot=True)
        details.refresh_names(player)
        actor.record("mark_bot", found)


def clear_title(actor: Actor, match: str) -> None:
    row = MatchDetails.objects.filter(match=match).first()
    with lock_both(actor.staff, row.author if row else None) as author:
        if not details.clear_texts(match):
            raise Refusal("not_found", "This match has no title and no description.")
        actor.record("clear_title", author, match=match)


def unpublish(actor: Actor, match: str) -> None:
    with lock_player(actor.staff):
        if not details.unpublish(match):
            raise Refusal("not_found", "This match is not published.")
        actor.record("unpublish", match=match)
