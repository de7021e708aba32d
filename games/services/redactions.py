"""Redacts free text, and deletes its words from its match and from every fork that has copied it.

Each step locks one match, and lists that match's forks as pending redactions. So no other match waits
for long, two redactions can't deadlock, and every log verifies at every moment. The request works through the
list before it is answered, and the sweep finishes the work of a request that was cut off.
"""

import logging
import time
from collections.abc import Collection
from datetime import timedelta
from functools import partial
from itertools import groupby
from math import inf
from operator import itemgetter

from django.db import transaction
from django.db.models import F, Q, QuerySet
from django.dispatch import Signal
from django.utils import timezone

from events import availability, store, texts
from events.chain import Entry
from events.models import PendingRedaction, StoredText
from events.transactions import TURN_SECONDS, write_turn
from games import projections
from games.engine.commands import Command
from games.engine.lifecycle import Redact
from games.engine.referee import Ruling
from games.engine.secrecy import has_free_text
from games.engine.shapes import Refusal
from games.engine.table import or_the_host
from games.models import Match
from games.projections import registry
from games.projections.registry import Change
from games.selectors.matches import MatchUnavailable, load
from games.selectors.texts import copies_in
from games.services.writing import WriteOptions, WriteResult, append_locked, decide_now, execute_locked

logger = logging.getLogger(__name__)

MAX_TEXTS_PER_TRANSACTION = 100
# An erased player can't send a request again, so theirs is answered before the gateway gives up on it.
ERASURE_SECONDS = 5
SWEEP_SECONDS = 0.5
RETRY_INTERVAL = timedelta(minutes=1)

# Sent with `match`, in the transaction that deletes its words while its log stays as it was.
redaction_postponed = Signal()


@transaction.atomic
def redact(match: str, version: int, player: str, is_staff: bool, options: WriteOptions) -> WriteResult:
    """Locks no other match. The forks follow when the outermost transaction has committed."""
    game, table = locked = load(match, lock=True)
    entry = next(store.read(match, after=version - 1, until=version), None)
    if entry is None:
        raise Refusal("not_found", f"This match has no event {version}.", version=version)
    if not (is_staff or table.is_moderator(player) or player == _author(entry)):
        raise Refusal("not_host", f"Only its author{or_the_host(table)} can withhold a text.")
    if not has_free_text(game, entry):
        raise Refusal("invalid", f"Event {version} holds no free text.", version=version)
    result = execute_locked(locked, Command(Redact(version=version), player=player), options)
    _erase_words(match, [version], origin=match)
    transaction.on_commit(partial(finish, match))
    return result


def redact_all_by(player: str) -> None:
    """Redact every text that the player wrote. Call it in the transaction that erases them. It locks nothing.

    The texts are looked up after the commit, when the player has left every match and can add no other.
    """
    PendingRedaction.objects.create(origin=player, player=player)

    def finish_erasure() -> None:
        finish(player, ERASURE_SECONDS)

    transaction.on_commit(finish_erasure, robust=True)


def finish(origin: str, seconds: float = inf) -> None:
    """Carry out the pending redactions that began with this match or player. Call it in no transaction."""
    _work_through(PendingRedaction.objects.filter(origin=origin, retry_at=None), seconds)


def sweep() -> None:
    due = PendingRedaction.objects.filter(Q(retry_at=None) | Q(retry_at__lte=timezone.now()))
    _work_through(due, SWEEP_SECONDS)


def _author(entry: Entry) -> str | None:
    """A text that a fork has copied has no author there. Its author redacts the original."""
    return entry.command["player"] if entry.command else None


def _erase_words(match: str, versions: Collection[int], origin: str) -> None:
    """The match must be locked. A fork is made under that lock, so it is found here or copies no words."""
    if not versions:
        return
    texts.erase(match, versions)
    PendingRedaction.objects.bulk_create(
        PendingRedaction(origin=origin, match=fork, versions=sorted(versions))
        for fork in Match.objects.filter(forked_from=match).values_list("id", flat=True)
    )


def _work_through(pending: QuerySet[PendingRedaction], seconds: float) -> None:
    deadline = time.monotonic() + seconds
    # A player's own texts come before their copies. The rest is random, so that processes rarely collide.
    ordered = pending.order_by(F("player").asc(nulls_last=True), "?")
    while time.monotonic() < deadline and pending.exists():
        with write_turn():
            turn_ends = time.monotonic() + TURN_SECONDS
            while redaction := ordered.first():
                _carry_out(redaction)
                if time.monotonic() > turn_ends:
                    break


@transaction.atomic
def _split_by_match(redaction: PendingRedaction) -> None:
    if not _claim(redaction):
        return
    own = StoredText.objects.filter(author=redaction.player).order_by("match", "version")
    parts = []
    for match, rows in groupby(own.values_list("match", "version"), key=itemgetter(0)):
        versions = [version for _, version in rows]
        for start in range(0, len(versions), MAX_TEXTS_PER_TRANSACTION):
            part = versions[start : start + MAX_TEXTS_PER_TRANSACTION]
            parts.append(
                PendingRedaction(origin=redaction.origin, match=match, player=redaction.player, versions=part)
            )
    PendingRedaction.objects.bulk_create(parts)


def _carry_out(redaction: PendingRedaction) -> None:
    if (match := redaction.match) is None:
        _split_by_match(redaction)
        return
    versions = redaction.versions if redaction.player else copies_in(match, redaction.versions)
    try:
        _redact_in(match, versions, redaction)
    except Exception as error:
        if availability.is_outage(error):
            raise
        if not isinstance(error, MatchUnavailable):
            logger.exception("A redaction failed, and will be tried again.", extra={"match": match})
        _postpone(match, versions, redaction)


@transaction.atomic
def _redact_in(match: str, versions: list[int], redaction: PendingRedaction) -> None:
    if not versions:
        _claim(redaction)
        return
    game, before = load(match, lock=True)
    if not _claim(redaction):
        return
    if redaction.player:
        # The migration that moved texts out of the log had no rules to tell them from a secret named `text`.
        versions = [entry.version for entry in store.pick(match, versions) if has_free_text(game, entry)]
    entries, table = list[Entry](), before
    for version in versions:
        command = Command(
            Redact(version=version), "player" if redaction.player else "system", redaction.player
        )
        ruling = decide_now(game, table, command)
        entries += ruling.entries
        table = ruling.table
    if entries:
        append_locked(game, before, Ruling(entries, table), None)
    _erase_words(match, versions, redaction.origin)
    if redaction.retry_at:
        projections.project([Change(game, None, table)])


@transaction.atomic
def _postpone(match: str, versions: list[int], redaction: PendingRedaction) -> None:
    """The words go now. The events need the match's rules, and follow when it can be loaded."""
    list(Match.objects.select_for_update().filter(id=match).values_list("id"))
    row = PendingRedaction.objects.filter(id=redaction.id)
    if row.update(retry_at=timezone.now() + RETRY_INTERVAL) and not redaction.retry_at:
        _erase_words(match, versions, redaction.origin)
        for read_model in registry.read_models():
            read_model.erase_texts(match)
        redaction_postponed.send(None, match=match)


def _claim(redaction: PendingRedaction) -> bool:
    """False if another process has done it meanwhile, or has postponed it."""
    deleted, _ = PendingRedaction.objects.filter(id=redaction.id, retry_at=redaction.retry_at).delete()
    return bool(deleted)
