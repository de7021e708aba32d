"""The rows that are read in place of the log. `tabletop rebuild` makes all of them from the log."""

from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.projections import members, registry, results


def changes_other_rows(game: AnyGame, before: AnyTable | None, after: AnyTable) -> bool:
    """Whether a command changes any projection besides the match's own row."""
    if before is None or results.finishes(before, after):
        return True
    return registry.find(game) is not None or members.of(before) != members.of(after)


def project(game: AnyGame, before: AnyTable | None, after: AnyTable) -> None:
    """Update the projections besides the match's own row. With no `before`, replace all but the results."""
    members.project(before, after)
    if read_model := registry.find(game):
        read_model.project(game, before, after)
    if before and results.finishes(before, after):
        results.record(game, after)
