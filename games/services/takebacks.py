"""Asking for a takeback, agreeing to one and declining one."""

from django.db import transaction

from games.engine import takebacks
from games.engine.commands import Command
from games.engine.shapes import Action
from games.selectors.matches import LoadedMatch, load
from games.services.playing import apply_overdue_limit
from games.services.writing import WriteOptions, WriteResult, execute_locked


def execute(loaded: LoadedMatch, player: str, action: Action, options: WriteOptions) -> WriteResult:
    """A clock that has run out comes first, as it does for a move."""
    takebacks.require_allowed(loaded.table)
    apply_overdue_limit(loaded)
    with transaction.atomic():
        return execute_locked(load(loaded.table.id, lock=True), Command(action, player=player), options)
