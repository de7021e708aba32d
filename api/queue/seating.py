"""Starts the matches of the groups that `matching` chooses. Any number of processes may do so at once."""

import logging
import time
from datetime import timedelta
from random import SystemRandom

from django.db import connection, transaction
from django.db.models import Q, QuerySet
from django.utils import timezone

from api.models import Block, Player
from api.models.queue import QueueEntry
from api.queue import presence
from api.queue.matching import Candidate, Group, choose_groups
from events import availability
from games import catalog
from games.engine.commands import Command
from games.engine.game import AnyGame
from games.engine.lifecycle import AddBot, Join, Start
from games.engine.referee import Ruling
from games.services import lobby
from games.services.writing import append_new_match, decide_now

logger = logging.getLogger(__name__)

TURN_SECONDS = 90
# The same thread wakes the workers for turn clocks, so a long queue must not hold it.
MAX_SWEEP_SECONDS = 1.0
# A request looks at no more entries than this. Those behind them are left to the sweep.
MAX_ENTRIES_PER_REQUEST = 200
RETRY_AFTER = timedelta(seconds=30)

_COLUMNS = ["player__is_bot" if name == "is_bot" else name for name in Candidate._fields]


def turn_seconds_of(game: AnyGame) -> int | None:
    return None if game.cooperative else TURN_SECONDS


def sweep() -> None:
    """It writes nothing unless a group can be seated."""
    groups = _groups_among(_ready())
    ends_at = time.monotonic() + MAX_SWEEP_SECONDS
    for group in groups:
        began = time.monotonic()
        _try_to_seat(group)
        if time.monotonic() > ends_at:
            return
        if connection.vendor == "sqlite":
            # SQLite has one writer at a time, so moves get an equal share.
            time.sleep(time.monotonic() - began)


def seat_at_once(entry: QueueEntry) -> None:
    """Start the match that the next sweep would give this entry, if there is one."""
    alike = _ready().filter(game=entry.game, seats=entry.seats, rated=entry.rated)
    for group in _groups_among(alike.order_by("created_at")[:MAX_ENTRIES_PER_REQUEST]):
        if any(each.id == entry.id for each in group):
            _try_to_seat(group)


def _ready() -> QuerySet[QueueEntry]:
    is_due = Q(retry_at=None) | Q(retry_at__lte=timezone.now())
    return presence.waiting().filter(is_due, game__in=list(catalog.current()), player__is_banned=False)


def _groups_among(entries: QuerySet[QueueEntry]) -> list[Group]:
    candidates = [Candidate(*row) for row in entries.values_list(*_COLUMNS)]
    if not candidates:
        return []
    # The blocks are read second, so an entry that has been seated meanwhile may lack its own. `_seat` checks.
    players = entries.values("player")
    blocks = Block.objects.filter(player__in=players, blocked__in=players).values_list("player", "blocked")
    return choose_groups(candidates, set(blocks), timezone.now())


def _try_to_seat(group: Group) -> None:
    entries = presence.waiting().filter(id__in=[each.id for each in group])
    # Another process may have come first. Finding that out needs no lock.
    if entries.count() < len(group):
        return
    try:
        _seat(group, entries)
    except Exception as error:
        if availability.is_outage(error):
            raise
        logger.exception(
            "A quick match failed to start, and will be tried again.", extra={"game": group[0].game}
        )
        entries.update(retry_at=timezone.now() + RETRY_AFTER)


@transaction.atomic
def _seat(group: Group, entries: QuerySet[QueueEntry]) -> None:
    """Does nothing if the group has changed since it was chosen, or if one of its rows is locked.

    The players' locks keep out a cancellation, a block, a ban and an erasure. No lock is waited for, so there
    can be no deadlock.
    """
    is_bot = {each.player: each.is_bot for each in group}
    players = Player.objects.select_for_update(no_key=True, skip_locked=True).filter(is_banned=False)
    if dict(players.filter(id__in=is_bot).values_list("id", "is_bot")) != is_bot:
        return
    locked = list(entries.select_for_update(skip_locked=True).order_by("created_at"))
    if len(locked) < len(group) or Block.objects.filter(player__in=is_bot, blocked__in=is_bot).exists():
        return
    if busy := [player for player in is_bot if lobby.is_at_match_limit(player)]:
        QueueEntry.objects.filter(player__in=busy).delete()
        return
    match = _start_match(locked)
    seated = QueueEntry.objects.filter(id__in=[each.id for each in locked])
    seated.update(match=match, expires_at=timezone.now() + presence.RETENTION)


def _start_match(entries: list[QueueEntry]) -> str:
    """The order of the seats is drawn by lot. The first player in it is the host."""
    game, size, rated = catalog.current()[entries[0].game], entries[0].seats, entries[0].rated
    seats: list[QueueEntry | None] = [*entries, *[None] * (size - len(entries))]
    SystemRandom().shuffle(seats)
    host = next(each.player_id for each in seats if each)
    commands = [
        Command(Join(entropy=each.entropy), player=each.player_id) if each else _add_bot(game, host)
        for each in seats
    ]
    ruling = lobby.new_lobby(
        game, host, max_seats=size, play=False, turn_seconds=turn_seconds_of(game), rated=rated, queued=True
    )
    for command in (*commands, Command(Start(), player=host)):
        step = decide_now(game, ruling.table, command)
        ruling = Ruling([*ruling.entries, *step.entries], step.table)
    return append_new_match(game, ruling, None).table.id


def _add_bot(game: AnyGame, host: str) -> Command:
    level = "normal" if "normal" in game.bots else next(iter(game.bots))
    return Command(AddBot.model_validate({"level": level}), player=host)
