"""A named check, and the decorators that make one from a function."""

from collections.abc import Callable
from dataclasses import dataclass

from games.engine.game import AnyGame
from games.testing.failures import CheckFailed, Problem, located

Test = Callable[[AnyGame], None]
Condition = Callable[[AnyGame], object]


@dataclass(frozen=True)
class Check:
    """Call it with a game. It raises CheckFailed if the game fails, and passes if it does not apply."""

    name: str
    test: Test
    applies_to: Condition

    def __call__(self, game: AnyGame) -> None:
        if problem := self.problem_in(game):
            raise CheckFailed(f"{self.name}: {problem}") from problem.__cause__

    def __str__(self) -> str:
        return self.name

    def problem_in(self, game: AnyGame) -> Problem | None:
        try:
            with located(""):
                if self.applies_to(game):
                    self.test(game)
        except Problem as problem:
            return problem
        return None


def check(test: Test) -> Check:
    """Make a check for every game."""
    return Check(test.__name__, test, lambda game: True)


def check_if(condition: Condition) -> Callable[[Test], Check]:
    """Make a check for the games that meet a condition."""
    return lambda test: Check(test.__name__, test, condition)
