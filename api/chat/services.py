"""Chat, which players know as table talk. It is outside the log, so that it can be erased.

A message's `number` is its position in the chat, and its `revision` grows whenever it changes. So a match's
highest revision shows a stream whether anything was posted or erased.
"""

from functools import partial

from django.db import connection, transaction
from django.db.models import F, Max, Min, QuerySet

from api.chunking import chunked
from api.models import Message
from events.bus.notices import Notice, publish
from events.models import Receipt


@transaction.atomic
def post(match: str, player: str, text: str, receipt: Receipt | None) -> Message:
    """The receipt records the message's number as its `last_version`."""
    number, revision = _lock_chat(match)
    if receipt:
        receipt.insert(match, number, number + 1)
    transaction.on_commit(partial(publish, Notice(match, revision + 1, kind="chat")))
    return Message.objects.create(
        match=match,
        number=number + 1,
        revision=revision + 1,
        player_id=player,
        text=text,
        key=bytes(receipt.id).hex() if receipt else "",
    )


def posted_with(receipt: Receipt) -> Message:
    return Message.objects.get(match=receipt.match, number=receipt.last_version)


@transaction.atomic
def erase(match: str, messages: QuerySet[Message]) -> None:
    """A receipt's fingerprint goes too, because it could confirm a guess at the text."""
    _, revision = _lock_chat(match)
    remaining = messages.filter(match=match, player__isnull=False)
    receipts = [bytes.fromhex(key) for key in remaining.exclude(key="").values_list("key", flat=True)]
    for chunk in chunked(receipts):
        Receipt.objects.filter(id__in=chunk).update(fingerprint=b"")
    if remaining.update(player=None, text="", revision=F("number") + revision):
        transaction.on_commit(partial(publish, Notice(match, revision + 1, kind="chat")))


def erase_all(player: str) -> None:
    own = Message.objects.filter(player=player)
    # Sorted, so that two erasures can't deadlock.
    for match in sorted(set(own.values_list("match", flat=True))):
        erase(match, own)


def changes(match: str, since: int) -> tuple[int, int] | None:
    """The lowest number that changed after this revision, and the latest revision."""
    found = Message.objects.filter(match=match, revision__gt=since).aggregate(Min("number"), Max("revision"))
    return (found["number__min"], found["revision__max"]) if found["number__min"] else None


def _lock_chat(match: str) -> tuple[int, int]:
    """Returns the last number and revision. Other posts wait for the commit, so numbers appear in order.

    The lock does not block moves. SQLite needs none, because it runs one write transaction at a time.
    """
    if connection.vendor == "postgresql":
        with connection.cursor() as cursor:
            cursor.execute("SELECT pg_advisory_xact_lock(hashtextextended(%s, 0))", [match])
    last = Message.objects.filter(match=match).aggregate(Max("number"), Max("revision"))
    return last["number__max"] or 0, last["revision__max"] or 0
