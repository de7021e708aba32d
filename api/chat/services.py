"""Table talk. It is outside the log, so that it can be erased.

Each message has a `number`, which is its place in the talk, and a `revision`, which grows whenever it
changes. A match's highest revision thus tells a stream whether anything was said or erased.
"""

from functools import partial
from hmac import compare_digest

from django.db import connection, transaction
from django.db.models import F, Max, Min, QuerySet

from api.models import Message
from events.bus.notices import Notice, publish
from events.models import Receipt
from games.engine.shapes import Refusal


def said_before(match: str, receipt: Receipt | None) -> Message | None:
    """The message that an earlier try of this request posted."""
    if receipt is None:
        return None
    first = Message.objects.filter(match=match, key=bytes(receipt.id).hex()).first()
    if first and first.player_id is None:
        raise Refusal("not_found", "This message was posted, and has since been deleted.")
    if first and not compare_digest(first.request, bytes(receipt.fingerprint).hex()):
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was already used with another body.")
    return first


@transaction.atomic
def say(match: str, player: str, text: str, receipt: Receipt | None) -> Message:
    number, revision = _lock_chat(match)
    transaction.on_commit(partial(publish, Notice(match, revision + 1, kind="chat")))
    return Message.objects.create(
        match=match,
        number=number + 1,
        revision=revision + 1,
        player_id=player,
        text=text,
        key=bytes(receipt.id).hex() if receipt else "",
        request=bytes(receipt.fingerprint).hex() if receipt else "",
    )


@transaction.atomic
def erase(match: str, messages: QuerySet[Message]) -> None:
    _, revision = _lock_chat(match)
    standing = messages.filter(match=match, player__isnull=False)
    if standing.update(player=None, text="", request="", revision=F("number") + revision):
        transaction.on_commit(partial(publish, Notice(match, revision + 1, kind="chat")))


def erase_all(player: str) -> None:
    own = Message.objects.filter(player=player)
    # In one order, so that two erasures can't deadlock.
    for match in sorted(set(own.values_list("match", flat=True))):
        erase(match, own)


def changes(match: str, since: int) -> tuple[int, int] | None:
    """The lowest number that changed after this revision, and the latest revision."""
    found = Message.objects.filter(match=match, revision__gt=since).aggregate(Min("number"), Max("revision"))
    return (found["number__min"], found["revision__max"]) if found["number__min"] else None


def _lock_chat(match: str) -> tuple[int, int]:
    """The last number and revision. Other talkers wait until the commit, so numbers appear in order.

    Moves don't wait. On SQLite, a transaction is alone anyway.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [match])
    last = Message.objects.filter(match=match).aggregate(Max("number"), Max("revision"))
    return last["number__max"] or 0, last["revision__max"] or 0
