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
from games.projections.matches import columns
from games.projections.registry import Change
from games.services.append import Rows, Status, append, rows_of
from games.workers import webhooks


class Write(NamedTuple):
    """A decided command, ready to be stored."""

    change: Change
    rows: Rows


class _RolledBack(Exception):
    """One of several writes has failed, and it is certain that none is stored."""


def prepare(change: Change, receipt: Receipt | None) -> Write:
    game, before, after, entries = change
    version = before.version if before else 0
    return Write(change, rows_of(game, after.id, version, columns(game, after), entries, receipt))


def commit(writes: Sequence[Write]) -> list[Status]:
    """Each write is for another match."""
    has_other_rows = settings.WEBHOOK_URL or any(
        projections.changes_other_rows(each.change) for each in writes
    )
    with transaction.atomic(savepoint=False) if has_other_rows else nullcontext():
        try:
            statuses = append([write.rows for write in writes])
            if has_other_rows:
                outcomes = zip(writes, statuses, strict=True)
                _project([write.change for write, status in outcomes if status is Status.STORED])
        except Exception as error:
            # After an outage they may be stored. Each would then take itself for a rival, and move twice.
            if len(writes) == 1 or is_outage(error):
                raise
            raise _RolledBack from error
    return statuses


def _project(changes: Sequence[Change]) -> None:
    projections.project(changes)
    for game, before, after, entries in changes:
        if settings.WEBHOOK_URL and entries:
            webhooks.record(game, before, after, entries)


@Batched
def commit_in_batch(writes: list[Write]) -> list[Status | Exception]:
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
    except _RolledBack:
        half = len(writes) // 2
    except Exception as error:
        return [error] * len(writes)
    return [*_commit_apart_from_faults(writes[:half]), *_commit_apart_from_faults(writes[half:])]
