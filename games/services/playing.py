"""Moves: a person's, and those that workers make for bots, automata and clocks."""

from django.db import transaction
from django.utils import timezone

from games import selectors
from games.engine.commands import Command
from games.engine.lifecycle import RingAlarm
from games.engine.scheduling import alarm, bot_random, commands_for, next_due
from games.engine.shapes import Move, Refusal
from games.projections import LoadedMatch
from games.services.writing import WriteOptions, WriteResult, append_if_unchanged, rule, write


def make_move(loaded: LoadedMatch, player: str, move: Move, terms: WriteOptions) -> WriteResult:
    """Decide without a lock. Only a move that loses a race locks the match and is decided again."""
    game, table = _on_time(loaded)
    command = Command(move, player=player)
    terms.check(table)
    if written := append_if_unchanged(game, table, rule(game, table, command), terms.receipt):
        return written
    with transaction.atomic():
        return write(selectors.load(table.id, lock=True), command, terms)


def _on_time(loaded: LoadedMatch) -> LoadedMatch:
    """A game's own clock counts even when no worker has got to it yet."""
    rings = alarm(*loaded)
    if rings is None or rings > timezone.now():
        return loaded
    with transaction.atomic():
        game, table = locked = selectors.load(loaded.table.id, lock=True)
        if alarm(game, table) != rings:
            return locked
        return LoadedMatch(game, write(locked, Command(RingAlarm(), "system")).table)


def take_due_step(match: str, version: int) -> None:
    """Make the one step that is due at this version, if the match is still there.

    A bot thinks outside any transaction. Should another command get in first, that one wakes a worker anew.
    """
    game, table = selectors.load(match)
    due = next_due(game, table)
    if table.version != version or due is None or due.at > timezone.now():
        return
    for command in commands_for(game, table, due, bot_random(table)):
        try:
            ruling = rule(game, table, command)
        except Refusal:
            continue
        append_if_unchanged(game, table, ruling, None)
        return
    raise RuntimeError(f"Every command that is due in match {match} at version {version} was refused.")
