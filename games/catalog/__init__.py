"""Finds the games: the packages in this folder, and those of the entry point group `rainbow_tabletop.games`.

Each gives a list of games, with one item for each version of the rules.
"""

from collections.abc import Iterator
from functools import cache
from importlib import import_module, metadata
from pkgutil import iter_modules

from games.catalog._declarations import faults_of
from games.engine.game import AnyGame, Game

ENTRY_POINT_GROUP = "rainbow_tabletop.games"


class CatalogError(Exception):
    """The installed games can't be used. The message is one line, which names the package to fix."""

    def __init__(self, message: str) -> None:
        super().__init__(" ".join(message.split()))


@cache
def all_versions() -> tuple[AnyGame, ...]:
    """Every rules version of every game, oldest first. Raises CatalogError."""
    sources: dict[str, str] = {}
    found: dict[tuple[str, int], AnyGame] = {}
    for source, listed in (*_built_in_lists(), *_installed_lists()):
        for game in _checked(source, listed):
            first = sources.setdefault(game.id, source)
            if first != source:
                raise CatalogError(f"two games have the id {game.id!r}: one in {first}, and one in {source}.")
            if twin := found.get((game.id, game.rules)):
                raise CatalogError(
                    f"{source} lists version {game.rules} of the rules of {game.id!r} twice: "
                    f"as {type(twin).__name__} and as {type(game).__name__}."
                )
            found[game.id, game.rules] = game
    return tuple(found[key] for key in sorted(found))


@cache
def current() -> dict[str, AnyGame]:
    """The newest rules of each game, by id. New matches get these."""
    return {game.id: game for game in all_versions()}


def find(id: str, rules: int) -> AnyGame | None:
    return _index(all_versions()).get((id, rules))


def is_built_in(game: AnyGame) -> bool:
    """Whether a package in this folder has a game with this id."""
    return game.id in _built_in_ids()


@cache
def _built_in_ids() -> set[str]:
    return {game.id for source, listed in _built_in_lists() for game in _checked(source, listed)}


@cache
def _index(games: tuple[AnyGame, ...]) -> dict[tuple[str, int], AnyGame]:
    return {(game.id, game.rules): game for game in games}


def _built_in_lists() -> Iterator[tuple[str, object]]:
    for module in iter_modules(__path__):
        if not module.name.startswith("_"):
            name = f"{__name__}.{module.name}"
            yield f"rainbow-tabletop ({name}:GAMES)", getattr(import_module(name), "GAMES", None)


def _installed_lists() -> Iterator[tuple[str, object]]:
    points = {_describe(point): point for point in metadata.entry_points(group=ENTRY_POINT_GROUP)}
    for source, point in sorted(points.items()):
        try:
            listed = point.load()
        except MemoryError:
            raise
        except (Exception, SystemExit) as error:
            raise CatalogError(f"{source} can't be imported: {type(error).__name__}: {error}") from error
        yield source, listed


def _describe(point: metadata.EntryPoint) -> str:
    distribution = point.dist.name if point.dist else "an unknown distribution"
    return f"{distribution} (entry point {point.name} = {point.value})"


def _checked(source: str, listed: object) -> Iterator[AnyGame]:
    if not isinstance(listed, list | tuple) or not all(isinstance(game, Game) for game in listed):
        raise CatalogError(f"{source} must be a list of Game instances, as in `GAMES = [MyGame()]`.")
    for game in listed:
        if fault := next(faults_of(game), None):
            raise CatalogError(f"the game {type(game).__name__} in {source} {fault}.")
        yield game
