"""The only write path to the log: append and project in one transaction, then notify and wake a worker."""

import secrets
from functools import partial
from time import monotonic
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from events import batching
from events.bus import notices, sender
from events.chain import Entry
from events.models import Receipt
from games.engine import referee
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.referee import Ruling
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.models import Match
from games.projections import members, results, standings
from games.projections.matches import Columns, all_columns
from games.projections.registry import Change
from games.selectors.matches import LoadedMatch
from games.services import invites
from games.services.append import Status
from games.services.committing import Write, commit, commit_in_batch, prepare
from games.workers import wakeups

# As long as a statement of a server may take.
LOCK_SECONDS = 4


class WriteOptions(NamedTuple):
    # Not yet saved, and with only its id and fingerprint set.
    receipt: Receipt | None = None
    expected_version: int | None = None

    def check_version(self, table: AnyTable) -> None:
        if self.expected_version not in (None, table.version):
            raise Refusal(
                "stale_version",
                f"The match is at version {table.version}, not {self.expected_version}.",
                expected=self.expected_version,
                current=table.version,
            )


NO_OPTIONS = WriteOptions()


class WriteResult(NamedTuple):
    game: AnyGame
    table: AnyTable
    entries: list[Entry]
    # The match's version after the write. For a retried request, `table` may be later.
    version: int


def random_salt(_version: int) -> str:
    return secrets.token_hex(16)


def decide_now(game: AnyGame, table: AnyTable, command: Command) -> Ruling:
    return referee.decide(game, table, command, timezone.now(), random_salt)


def append_if_unchanged(
    game: AnyGame, before: AnyTable, ruling: Ruling, receipt: Receipt | None
) -> WriteResult | None:
    """Returns None if another command was appended after `before` was read.

    It commits with the other moves of its batch, so don't call it in a transaction.
    """
    write = prepare(Change(game, before, ruling.table, ruling.entries), receipt)
    give_up_at = monotonic() + LOCK_SECONDS
    while (status := commit_in_batch(write)) is Status.LOCKED:
        if monotonic() > give_up_at:
            raise Refusal("unavailable", "Another request is holding this match. Try again shortly.")
        batching.pause()
    return _result(write) if status is Status.STORED else None


def append_locked(
    game: AnyGame, before: AnyTable | None, ruling: Ruling, receipt: Receipt | None
) -> WriteResult:
    """For a match that this transaction has locked or inserted."""
    write = prepare(Change(game, before, ruling.table, ruling.entries), receipt)
    [status] = commit([write])
    assert status is Status.STORED
    return _result(write)


def append_new_match(game: AnyGame, ruling: Ruling, receipt: Receipt | None) -> WriteResult:
    """Call it in a transaction."""
    Match.objects.create(**all_columns(game, ruling.table) | {"version": 0})
    invites.renew(ruling.table.id)
    return append_locked(game, None, ruling, receipt)


def execute_locked(locked: LoadedMatch, command: Command, options: WriteOptions = NO_OPTIONS) -> WriteResult:
    game, table = locked
    options.check_version(table)
    return append_locked(game, table, decide_now(game, table, command), options.receipt)


def _result(write: Write) -> WriteResult:
    """Once a stored write is committed, this applies its results, if it has any, and notifies of it."""
    game, before, after, entries = write.change
    if before and results.finishes(before, after) and any(row["player"] for row in results.of(game, after)):
        transaction.on_commit(partial(_apply_results, after))
    if entries:
        transaction.on_commit(partial(_notify, before, after, write.rows.columns))
    return WriteResult(game, after, list(entries), after.version)


def _apply_results(table: AnyTable) -> None:
    """This takes another commit and may wait for a lock, which must not delay the rest of the batch."""
    batching.let_others_finish()
    standings.try_to_apply(table.game, table.at)


def _notify(before: AnyTable | None, after: AnyTable, changed: Columns) -> None:
    players = members.of(after) | (members.of(before) if before else {})
    notices.publish(notices.Notice(after.id, after.version, tuple(players)))
    if changed.due_at and changed.due_at <= after.at:
        sender.send(partial(wakeups.wake, after.id, after.version, changed.has_people))
