"""Stores decided commands and their projections, as many as are waiting in one transaction."""

from collections.abc import Sequence
from contextlib import nullcontext
from typing import NamedTuple

from django.conf import settings
from django.db import transaction

from events.availability import is_outage
from events.batching import Batched
from events.models import Receipt
from games import projections
from games.engine.game import AnyGame
from games.engine.referee import Ruling
from games.engine.table import AnyTable
from games.projections.matches import columns
from games.services.append import Rows, Status, append, rows_of
from games.workers import webhooks


class Write(NamedTuple):
    """A decided command, ready to be stored. A new match has no `before`."""

    game: AnyGame
    before: AnyTable | None
    ruling: Ruling
    rows: Rows


def prepare(game: AnyGame, before: AnyTable | None, ruling: Ruling, receipt: Receipt | None) -> Write:
    after, version = ruling.table, before.version if before else 0
    rows = rows_of(game, after.id, version, columns(game, after), ruling.entries, receipt)
    return Write(game, before, ruling, rows)


def commit(writes: Sequence[Write]) -> list[Status]:
    """Each write is for another match. If this raises, the caller's transaction must be rolled back."""
    has_rows = [projections.changes_other_rows(game, before, to.table) for game, before, to, _ in writes]
    with transaction.atomic(savepoint=False) if any(has_rows) or settings.WEBHOOK_URL else nullcontext():
        statuses = append([write.rows for write in writes])
        for (game, before, ruling, _), status, has_other_rows in zip(writes, statuses, has_rows, strict=True):
            if status is Status.STORED and has_other_rows:
                projections.project(game, before, ruling.table)
            if status is Status.STORED and settings.WEBHOOK_URL and ruling.entries:
                webhooks.record(game, before, ruling.table)
    return statuses


def _commit_batch(writes: list[Write]) -> list[Status | Exception]:
    """Of several writes for one match, the first to arrive is tried."""
    firsts = {write.rows.match: write for write in reversed(writes)}
    statuses = dict(zip(firsts, _commit_apart_from_faults(list(firsts.values())), strict=True))
    results: list[Status | Exception] = []
    for write in writes:
        first, status = firsts[write.rows.match], statuses[write.rows.match]
        if write is not first:
            has_lost = status is Status.STORED and write.rows.after < first.rows.columns.version
            status = Status.STALE if has_lost else Status.LOCKED
        results.append(status)
    return results


def _commit_apart_from_faults(writes: list[Write]) -> Sequence[Status | Exception]:
    """A repeated key or a bug rolls all back. The halves are then tried, until it has failed alone."""
    try:
        return commit(writes)
    except Exception as error:
        # After an outage they may be committed, and each would then take itself for a rival and move twice.
        if len(writes) == 1 or is_outage(error):
            return [error] * len(writes)
    half = len(writes) // 2
    return [*_commit_apart_from_faults(writes[:half]), *_commit_apart_from_faults(writes[half:])]


commit_in_batch = Batched(_commit_batch)
