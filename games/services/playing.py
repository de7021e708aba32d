"""Moves: a person's, and those that workers make for bots, automata and clocks."""

from django.utils import timezone

from games.engine.commands import Command
from games.engine.scheduling import alarm, bot_random, commands_for, next_due
from games.engine.shapes import Move, Refusal
from games.engine.table import deadline
from games.models import Match
from games.selectors.clocks import Clocks
from games.selectors.matches import LoadedMatch, load
from games.services.writing import WriteOptions, WriteResult, append_if_unchanged, decide_now


def make_move(loaded: LoadedMatch, player: str, move: Move, options: WriteOptions) -> WriteResult:
    """Decide without a lock. A move that loses a race is decided again, in the new position."""
    game, table = apply_overdue_limit(loaded)
    command = Command(move, player=player)
    while True:
        options.check_version(table)
        if result := append_if_unchanged(game, table, decide_now(game, table, command), options.receipt):
            return result
        lost_at, table = table.version, load(table.id).table
        if table.version == lost_at:
            raise RuntimeError(f"The row of match {table.id} has another version than its snapshot.")


def apply_overdue_limit(loaded: LoadedMatch) -> LoadedMatch:
    """A time limit applies to a move in the same way whether or not a worker has handled it yet."""
    limits = filter(None, (alarm(*loaded), deadline(*loaded)))
    if not any(limit <= timezone.now() for limit in limits):
        return loaded
    take_due_step(loaded.table.id, loaded.table.version)
    return load(loaded.table.id)


def take_due_step(match: str, version: int) -> None:
    """Make the automatic action that is due at this version, unless the match has moved on.

    A bot thinks outside any transaction. If another command is appended first, that one wakes a worker.
    """
    game, table = load(match)
    due = next_due(game, table)
    if table.version != version or due is None or due.at > timezone.now():
        return
    clocks = Clocks(table.asked_at)
    if (due_at := clocks.due_at(due)) > clocks.now:
        Match.objects.filter(id=match, version=version).update(due_at=due_at, wake_at=due_at)
        return
    for command in commands_for(game, table, due, bot_random(table)):
        try:
            ruling = decide_now(game, table, command)
        except Refusal:
            continue
        append_if_unchanged(game, table, ruling, None)
        return
    raise RuntimeError(f"Every command that is due in match {match} at version {version} was refused.")
