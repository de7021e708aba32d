"""Finds the faults in a game's declarations that would break the server. `check-game` checks much more."""

import re
from collections.abc import Iterator, Mapping
from inspect import get_annotations
from pathlib import Path

from msgspec import Struct

from games.engine import lifecycle
from games.engine.game import AnyGame, Game
from games.engine.shapes import Event, Move, Shape

ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
REQUIRED = [name for name in get_annotations(Game) if not hasattr(Game, name)]
INSTANCE_OF: dict[str, type] = {
    "name": str,
    "summary": str,
    "credit": str,
    "rules": int,
    "min_seats": int,
    "max_seats": int,
    "refusals": Mapping,
    "endings": Mapping,
    "components": Shape,
    "bots": Mapping,
}
SUBCLASS_OF = {"state_shape": Struct, "options_shape": Shape, "view_shape": Shape}


def faults_of(game: AnyGame) -> Iterator[str]:
    """Each fault is the rest of a sentence that starts with the game."""
    if missing := [name for name in REQUIRED if not hasattr(game, name)]:
        yield f"does not declare {', '.join(missing)}"
        return
    if not isinstance(game.id, str) or not ID.fullmatch(game.id):
        yield f"has the id {game.id!r}, but an id is words of a-z and 0-9 joined by hyphens, like tic-tac-toe"
    for name, kind in INSTANCE_OF.items():
        if not isinstance(getattr(game, name), kind):
            yield f"must declare `{name}` as an instance of {kind.__name__}"
    for name, base in SUBCLASS_OF.items():
        if not _is_subclass(getattr(game, name), base):
            yield f"must declare `{name}` as a subclass of {base.__name__}"
    if not isinstance(game.browser_board, Path | None):
        yield "must declare `browser_board` as an instance of Path"
    elif game.browser_board and not (game.browser_board / "board.js").is_file():
        yield f"has no board.js in its `browser_board`, {game.browser_board}"
    if isinstance(game.rules, int) and game.rules < 1:
        yield f"has `rules = {game.rules}`, but versions start at 1"
    yield from _name_faults("move", game.moves, Move, lifecycle.COMMANDS)
    yield from _name_faults("event", game.events, Event, lifecycle.EVENTS)
    if game.takeback_obstacles is not None and not _are_obstacles(game.takeback_obstacles, game.events):
        yield 'must declare `takeback_obstacles` as a mapping from types of its events to "secret" or "roll"'


def _are_obstacles(obstacles: object, events: object) -> bool:
    """An obstacle with a misspelled type would let a takeback cross a secret."""
    shapes = events if isinstance(events, list | tuple) else ()
    types = [shape.model_fields["type"].default for shape in shapes if _is_subclass(shape, Event)]
    return isinstance(obstacles, Mapping) and all(
        name in types and kind in ("secret", "roll") for name, kind in obstacles.items()
    )


def _name_faults(noun: str, shapes: object, base: type[Shape], engines: Mapping[str, type]) -> Iterator[str]:
    if not isinstance(shapes, list | tuple) or not all(_is_subclass(shape, base) for shape in shapes):
        yield f"must declare `{noun}s` as a tuple of subclasses of {base.__name__}"
        return
    seen: dict[str, type] = {}
    for shape in shapes:
        name = shape.model_fields["type"].default
        if not isinstance(name, str):
            yield f'must name its {noun} {shape.__name__}, as in `type: Literal["name"] = "name"`'
        elif name in engines:
            yield f"names its {noun} {shape.__name__} {name!r}, like the engine's {engines[name].__name__}"
        elif name in seen:
            yield f"has two {noun}s named {name!r}: {seen[name].__name__} and {shape.__name__}"
        seen[name] = shape


def _is_subclass(value: object, base: type) -> bool:
    return isinstance(value, type) and issubclass(value, base)
