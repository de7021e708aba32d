"""The rows that are read in place of the log. `tabletop rebuild` makes all of them from the log."""

from collections.abc import Sequence

from games.projections import members, registry, results
from games.projections.registry import Change


def changes_other_rows(change: Change) -> bool:
    """Whether a command changes any projection besides the match's own row."""
    game, before, after, _ = change
    if before is None or results.finishes(before, after):
        return True
    return registry.find(game) is not None or members.of(before) != members.of(after)


def project(changes: Sequence[Change]) -> None:
    """Update the projections besides the matches' own rows. With no `before`, replace all but the results."""
    for game, before, after, _ in changes:
        members.project(before, after)
        if before and results.finishes(before, after):
            results.record(game, after)
    for read_model in registry.read_models():
        if own := [change for change in changes if registry.find(change.game) is read_model]:
            read_model.project(own)
