"""All the checks, and running them on a game."""

from collections.abc import Iterator

from games.engine.game import AnyGame
from games.testing.check import Check
from games.testing.checks import (
    bots,
    declarations,
    dice,
    forks,
    moves,
    narration,
    pieces,
    replay,
    seats,
    secrecy,
    takebacks,
    verification,
)
from games.testing.failures import CheckFailed

MODULES = (
    declarations,
    moves,
    replay,
    pieces,
    dice,
    secrecy,
    narration,
    seats,
    forks,
    bots,
    verification,
    takebacks,
)

CHECKS = tuple(each for module in MODULES for each in vars(module).values() if isinstance(each, Check))


def results(game: AnyGame) -> Iterator[tuple[Check, str | None]]:
    """Each check, with the reason why it failed, or None. A reason is given in full only once."""
    first_to_fail: dict[str, Check] = {}
    for check in CHECKS:
        if (problem := check.problem_in(game)) is None:
            yield check, None
        else:
            first = first_to_fail.setdefault(str(problem), check)
            yield check, str(problem) if first is check else f"The same problem as in {first.name}."


def check_game(game: AnyGame) -> None:
    """Run every check. Raises CheckFailed with all the failures, one on each line."""
    if failures := [f"{check.name}: {reason}" for check, reason in results(game) if reason]:
        title = f"{type(game).__name__} failed {len(failures)} of {len(CHECKS)} checks."
        raise CheckFailed("\n".join([title, *failures]))
