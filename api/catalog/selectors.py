"""Finds the game that a request names."""

import re

from games import catalog
from games.engine.game import AnyGame
from games.engine.shapes import Refusal


class NoSuchGame(LookupError):
    """`field` is the part of the request that is wrong: `game` or `rules`."""

    def __init__(self, field: str, message: str, allowed: list[str] | list[int]) -> None:
        super().__init__(message)
        self.field, self.allowed = field, allowed


def find_game(typed: str, rules: int | None = None) -> AnyGame:
    """`Lords of Color` finds `lords-of-color`. Without `rules`, it has the newest. Raises NoSuchGame."""
    newest = catalog.current().get(re.sub(r"[\s_]+", "-", typed.strip().lower()))
    if newest is None:
        games = list(catalog.current())
        raise NoSuchGame("game", f"There is no such game. The games are {', '.join(games)}.", games)
    if game := catalog.find(newest.id, rules or newest.rules):
        return game
    known = rules_versions(newest)
    advice = f"Use one of: {', '.join(map(str, known))}."
    raise NoSuchGame("rules", f"{newest.name} has no version {rules} of its rules. {advice}", known)


def game_in_path(typed: str, rules: int | None = None) -> AnyGame:
    try:
        return find_game(typed, rules)
    except NoSuchGame as error:
        raise Refusal("not_found", str(error), allowed=error.allowed) from None


def rules_versions(game: AnyGame) -> list[int]:
    return [each.rules for each in catalog.all_versions() if each.id == game.id]
