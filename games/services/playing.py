"""Moves: a person's, and those that workers make for bots, automata and clocks."""

from django.db import transaction
from django.utils import timezone

from games.engine.commands import Command
from games.engine.lifecycle import RingAlarm
from games.engine.scheduling import alarm, bot_random, commands_for, next_due
from games.engine.shapes import Move, Refusal
from games.selectors.matches import LoadedMatch, load
from games.services.writing import WriteOptions, WriteResult, append_if_unchanged, decide_now, execute_locked


def make_move(loaded: LoadedMatch, player: str, move: Move, options: WriteOptions) -> WriteResult:
    """Decide without a lock. Only a move that loses a race locks the match and is decided again."""
    game, table = _ring_overdue_alarm(loaded)
    command = Command(move, player=player)
    options.check_version(table)
    if result := append_if_unchanged(game, table, decide_now(game, table, command), options.receipt):
        return result
    with transaction.atomic():
        return execute_locked(load(table.id, lock=True), command, options)


def _ring_overdue_alarm(loaded: LoadedMatch) -> LoadedMatch:
    """A game's own time limit applies to a move even if no worker has handled it yet."""
    rings_at = alarm(*loaded)
    if rings_at is None or rings_at > timezone.now():
        return loaded
    with transaction.atomic():
        game, table = locked = load(loaded.table.id, lock=True)
        if alarm(game, table) != rings_at:
            return locked
        return LoadedMatch(game, execute_locked(locked, Command(RingAlarm(), "system")).table)


def take_due_step(match: str, version: int) -> None:
    """Make the automatic action that is due at this version, unless the match has moved on.

    A bot thinks outside any transaction. If another command is appended first, that one wakes a worker.
    """
    game, table = load(match)
    due = next_due(game, table)
    if table.version != version or due is None or due.at > timezone.now():
        return
    for command in commands_for(game, table, due, bot_random(table)):
        try:
            ruling = decide_now(game, table, command)
        except Refusal:
            continue
        append_if_unchanged(game, table, ruling, None)
        return
    raise RuntimeError(f"Every command that is due in match {match} at version {version} was refused.")
