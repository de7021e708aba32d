"""The one way into the log: append and project in one transaction, then notify and wake."""

import secrets
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from hmac import compare_digest
from typing import NamedTuple

from django.conf import settings
from django.db import IntegrityError, transaction
from django.utils import timezone

from events import store
from events.bus import notices, sender
from events.chain import Entry
from events.models import Receipt
from games import projections, selectors
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.referee import Ruling
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.projections import LoadedMatch
from games.services import invites, sql
from games.workers import wakeups, webhooks


class WriteOptions(NamedTuple):
    """What a request asks of its write, besides the command."""

    # Not yet saved, and with only its id and fingerprint set.
    receipt: Receipt | None = None
    expected_version: int | None = None

    def check(self, table: AnyTable) -> None:
        if self.expected_version not in (None, table.version):
            raise Refusal(
                "stale_version", f"The match is at version {table.version}, not {self.expected_version}."
            )


NO_OPTIONS = WriteOptions()


class WriteResult(NamedTuple):
    game: AnyGame
    table: AnyTable
    entries: list[Entry]
    # The version that the request left the match at. After a retry, `table` may be later.
    version: int
    is_replay: bool = False


def fresh_salt(_version: int) -> str:
    return secrets.token_hex(16)


def rule(game: AnyGame, table: AnyTable, command: Command) -> Ruling:
    return referee.decide(game, table, command, timezone.now(), fresh_salt)


def append_if_unchanged(
    game: AnyGame, before: AnyTable | None, ruling: Ruling, receipt: Receipt | None
) -> WriteResult | None:
    """None if another command got in first. With no `before`, the match is new."""
    after, entries = ruling.table, ruling.entries
    columns = projections.columns(game, after)
    has_more = projections.has_more_to_project(before, after) or bool(settings.WEBHOOK_URL)
    with transaction.atomic(savepoint=False) if has_more else nullcontext():
        if before is None:
            Match.objects.create(**projections.fixed_columns(after), **columns._replace(version=0)._asdict())
        if not sql.append(after.id, before.version if before else 0, columns, entries, receipt):
            return None
        if has_more:
            projections.project(game, before, after)
        if before is None or any(map(_is_removal, entries)):
            invites.renew(after.id)
        if settings.WEBHOOK_URL and entries:
            webhooks.record(game, before, after)
    if entries:
        transaction.on_commit(partial(_announce, before, after, columns))
    return WriteResult(game, after, entries, after.version)


def save(game: AnyGame, before: AnyTable | None, ruling: Ruling, receipt: Receipt | None) -> WriteResult:
    """For a match that is new or that this transaction has locked."""
    written = append_if_unchanged(game, before, ruling, receipt)
    assert written is not None
    return written


def write(locked: LoadedMatch, command: Command, terms: WriteOptions = NO_OPTIONS) -> WriteResult:
    game, table = locked
    terms.check(table)
    return save(game, table, rule(game, table, command), terms.receipt)


def once(receipt: Receipt | None, attempt: Callable[[], WriteResult]) -> WriteResult:
    """Make an attempt that saves this receipt, or give what an earlier one wrote.

    A second attempt is either refused or runs into the first one's receipt. So only then is the receipt
    looked up, and a first attempt costs no read.
    """
    try:
        return attempt()
    except (Refusal, IntegrityError):
        first = Receipt.objects.filter(id=receipt.id).first() if receipt else None
        if receipt is None or first is None:
            raise
    if not compare_digest(first.fingerprint, receipt.fingerprint):
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was already used with another body.")
    entries = list(store.read(first.match, first.after_version, first.last_version))
    return WriteResult(*selectors.load(first.match), entries, first.last_version, is_replay=True)


def _is_removal(entry: Entry) -> bool:
    """Whoever the host removes knows the invite code."""
    if entry.type == "seat_resigned":
        return bool(entry.data["reason"] == "removed")
    return entry.type == "seat_vacated" and entry.data["removed"]


def _announce(before: AnyTable | None, after: AnyTable, columns: sql.Columns) -> None:
    players = projections.members(after) | (projections.members(before) if before else {})
    notices.publish(notices.Notice(after.id, after.version, tuple(players)))
    if columns.due_at and columns.due_at <= after.at:
        sender.send(partial(wakeups.wake, after.id, after.version, columns.has_people))
