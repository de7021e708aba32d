"""Joins and leaves the queue."""

from typing import NamedTuple

from django.utils import timezone

from api.accounts.services import lock_player
from api.http import throttling
from api.models.queue import QueueEntry
from api.queue import presence
from events.models import Receipt
from games.engine.shapes import Refusal
from games.selectors.ratings import ratings_of
from games.selectors.search import unfinished_matches_of
from games.services import lobby

ENTRIES = throttling.Rate("entries in the queue", 60, 60)


class Criteria(NamedTuple):
    """The fields of an entry that decide which matches suit it."""

    game: str
    seats: int
    rated: bool
    allow_bots: bool
    bots_after_seconds: int | None

    def are_those_of(self, entry: QueueEntry) -> bool:
        return self == tuple(getattr(entry, field) for field in self._fields)


def join(player: str, criteria: Criteria, entropy: str | None, receipt: Receipt | None) -> QueueEntry:
    """The new entry replaces the player's last one, unless the request only repeats that."""
    with lock_player(player):
        last = presence.live_entry_of(player)
        # A new Idempotency-Key shows that a seated player wants another match.
        is_current = last and (last.match is None or (receipt is None and _is_being_played(last)))
        repeated = last if last and is_current and criteria.are_those_of(last) else None
        entry = repeated or _new_entry(player, criteria, entropy)
        if receipt:
            receipt.insert(entry.id)
        if not repeated:
            lobby.check_match_limit(player)
            ENTRIES.spend(player)
            QueueEntry.objects.filter(player=player).delete()
            entry.save(force_insert=True)
        return entry


def joined_with(player: str, receipt: Receipt) -> QueueEntry:
    entry = presence.live_entry_of(player)
    if entry is None or entry.id != receipt.match:
        raise Refusal("not_found", "This entry was made, and has since ended. Queue again with a new key.")
    return entry


def leave(player: str) -> None:
    with lock_player(player):
        entry = presence.live_entry_of(player)
        if entry and entry.match and _is_being_played(entry):
            raise Refusal("already_seated", "Your match has started. Resign to leave it.", match=entry.match)
        QueueEntry.objects.filter(player=player).delete()


def _is_being_played(entry: QueueEntry) -> bool:
    return unfinished_matches_of(entry.player_id).filter(id=entry.match).exists()


def _new_entry(player: str, criteria: Criteria, entropy: str | None) -> QueueEntry:
    now = timezone.now()
    return QueueEntry(
        **criteria._asdict(),
        player_id=player,
        entropy=entropy,
        rating=round(ratings_of(criteria.game, [player])[player]),
        created_at=now,
        seen_at=now,
        expires_at=now + presence.RETENTION,
    )
