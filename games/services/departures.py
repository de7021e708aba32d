"""Takes an erased player out of their unfinished matches."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.engine.commands import Command
from games.engine.lifecycle import HandOver, Resign
from games.engine.seating import would_work
from games.models import Departure
from games.selectors.matches import MatchUnavailable, load
from games.selectors.search import unfinished_matches_of
from games.services.writing import execute_locked

RETRY_INTERVAL = timedelta(minutes=1)
MAX_PER_SWEEP = 50


@transaction.atomic
def leave_all(player: str) -> None:
    """A match that this build can't load is left later, so that it never blocks the erasure."""
    # In the order of their ids, so that two players who leave at once can't deadlock.
    for match in (
        unfinished_matches_of(player, with_invitations=True).order_by("id").values_list("id", flat=True)
    ):
        if not _try_to_leave(match, player):
            Departure.objects.create(match=match, player=player, due_at=timezone.now() + RETRY_INTERVAL)


def retry_pending() -> None:
    now = timezone.now()
    pending = Departure.objects.filter(due_at__lte=now)
    for match, player in pending.order_by("due_at").values_list("match", "player")[:MAX_PER_SWEEP]:
        # Every worker sweeps. Only the one whose update changes the row goes on.
        is_claimed = pending.filter(match=match, player=player).update(due_at=now + RETRY_INTERVAL)
        if is_claimed and _try_to_leave(match, player):
            Departure.objects.filter(match=match, player=player).delete()


@transaction.atomic
def _try_to_leave(match: str, player: str) -> bool:
    try:
        locked = load(match, lock=True)
    except MatchUnavailable:
        return False
    table = locked.table
    action = HandOver() if player == table.host and table.live_seat_of(player) is None else Resign()
    if would_work(*locked, player, action):
        execute_locked(locked, Command(action, player=player))
    return True
