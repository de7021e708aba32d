"""The rows that are read in place of the log. `tabletop rebuild` makes all of them from the log."""

from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.projections import members, registry


def changes_other_rows(game: AnyGame, before: AnyTable | None, after: AnyTable) -> bool:
    """Whether a command changes any projection besides the match's own row."""
    return before is None or registry.find(game) is not None or members.of(before) != members.of(after)


def project(game: AnyGame, before: AnyTable | None, after: AnyTable) -> None:
    """Update the projections besides the match's own row. With no `before`, replace them."""
    members.project(before, after)
    if read_model := registry.find(game):
        read_model.project(game, before, after)
