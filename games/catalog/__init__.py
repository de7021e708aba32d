"""The games. Each is a package here that lists its rules versions in `GAMES`; nothing else names it."""

from functools import cache
from importlib import import_module
from pkgutil import iter_modules

from games.engine.game import AnyGame


@cache
def all_versions() -> tuple[AnyGame, ...]:
    """Every rules version of every game, oldest first."""
    packages = [import_module(f"{__name__}.{module.name}") for module in iter_modules(__path__)]
    games = [game for package in packages for game in package.GAMES]
    return tuple(sorted(games, key=lambda game: (game.id, game.rules)))


@cache
def current() -> dict[str, AnyGame]:
    """By id, the rules that a new match gets."""
    return {game.id: game for game in all_versions()}


def find(id: str, rules: int) -> AnyGame | None:
    return next((game for game in all_versions() if (game.id, game.rules) == (id, rules)), None)
