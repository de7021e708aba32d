"""Finds the game that a request names."""

import re

from games import catalog
from games.engine.game import AnyGame


class NoSuchGame(LookupError):
    """`field` is the part of the request that is wrong: `game` or `rules`."""

    def __init__(self, field: str, message: str) -> None:
        super().__init__(message)
        self.field = field


def find_game(typed: str, rules: int | None = None) -> AnyGame:
    """`Lords of Color` finds `lords-of-color`. Without `rules`, it has the newest. Raises NoSuchGame."""
    newest = catalog.current().get(re.sub(r"[\s_]+", "-", typed.strip().lower()))
    if newest is None:
        raise NoSuchGame("game", f"There is no such game. The games are {', '.join(catalog.current())}.")
    if game := catalog.find(newest.id, rules or newest.rules):
        return game
    known = ", ".join(map(str, rules_versions(newest)))
    raise NoSuchGame("rules", f"{newest.name} has no version {rules} of its rules. Use one of: {known}.")


def rules_versions(game: AnyGame) -> list[int]:
    return [each.rules for each in catalog.all_versions() if each.id == game.id]
