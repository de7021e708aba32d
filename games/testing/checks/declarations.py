"""Checks of a game's attributes and shapes. They play no match."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from pydantic.json_schema import JsonSchemaMode, models_json_schema

from games.engine import lifecycle
from games.engine.game import AnyGame
from games.engine.scheduling import STAND_IN_LEVEL
from games.engine.shapes import Level, Shape
from games.testing.check import check
from games.testing.failures import require

ID = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
CODE = re.compile(r"[a-z]+(_[a-z]+)*")
LEVELS = get_args(get_args(Level)[0])

Schema = dict[str, Any]


@check
def game_is_named_and_credited(game: AnyGame) -> None:
    require(
        ID.fullmatch(game.id),
        f"The id `{game.id}` must be lowercase words joined by hyphens, and start with a letter.",
    )
    for attribute in ("name", "summary", "credit"):
        require(getattr(game, attribute, ""), f"The game needs a `{attribute}`.")
    require(1 <= game.min_seats <= game.max_seats, "`min_seats` must be from 1 to `max_seats`.")


@check
def refusals_and_endings_are_explained(game: AnyGame) -> None:
    require(game.endings, "`endings` must list at least one reason why a match ends.")
    for code, sentence in (*game.refusals.items(), *game.endings.items()):
        require(CODE.fullmatch(code), f"The code `{code}` must be lowercase words joined by underscores.")
        require(sentence.endswith("."), f"The explanation of `{code}` must end with a period.")
    for code in game.endings:
        require(code not in lifecycle.ENDINGS, f"The engine already has an ending called `{code}`.")


@check
def moves_and_events_are_named_and_described(game: AnyGame) -> None:
    for kind, shapes, reserved in (
        ("move", game.moves, lifecycle.COMMANDS),
        ("event", game.events, lifecycle.EVENTS),
    ):
        names = [shape.model_fields["type"].default for shape in shapes]
        for name, shape in zip(names, shapes, strict=True):
            require(
                isinstance(name, str) and CODE.fullmatch(name),
                f"The `type` of {shape.__name__} needs a default of lowercase words joined by underscores.",
            )
            require(names.count(name) == 1, f"Two {kind}s have the type `{name}`.")
            require(name not in reserved, f"The engine already uses the type `{name}`. Rename the {kind}.")
            require(shape.__doc__, f"{shape.__name__} needs a docstring, which describes it in the API.")


@check
def shapes_hold_no_floats(game: AnyGame) -> None:
    for path, schema in _schemas(game, "serialization"):
        require(schema.get("type") != "number", f"{path} is a float. Use an integer, which hashes exactly.")


@check
def shapes_can_be_written_as_json_schema(game: AnyGame) -> None:
    for path, schema in (*_schemas(game, "validation"), *_schemas(game, "serialization")):
        if "anyOf" in schema:
            value, *others = schema["anyOf"]
            require(
                others == [{"type": "null"}],
                f"{path} is a union without a discriminator. Only `X | None` needs none.",
            )
            require(
                value.keys() & {"$ref", "enum", "type"},
                f"{path} may be None, so it needs one named type. Wrap a union in a pydantic RootModel.",
            )


@check
def competitive_game_has_a_normal_bot(game: AnyGame) -> None:
    for level in game.bots:
        require(level in LEVELS, f"`{level}` is not a bot level. The levels are {', '.join(LEVELS)}.")
    require(
        game.cooperative or STAND_IN_LEVEL in game.bots,
        f"The game needs a `{STAND_IN_LEVEL}` bot, which plays for seats that resign or run out of time.",
    )


def _schemas(game: AnyGame, mode: JsonSchemaMode) -> Iterator[tuple[str, Schema]]:
    """The schema of each shape of the game and of every field in it, with a path such as `View.hand`."""
    optional = [shape for shape in (game.cost_shape, game.preview_shape) if shape]
    shapes: list[type[Shape]] = [game.options_shape, game.view_shape, type(game.components), *optional]
    _, top = models_json_schema([(shape, mode) for shape in (*shapes, *game.moves, *game.events)])
    for name, schema in top["$defs"].items():
        yield from _parts(name, schema)


def _parts(path: str, schema: Schema) -> Iterator[tuple[str, Schema]]:
    yield path, schema
    for name, field in schema.get("properties", {}).items():
        yield from _parts(f"{path}.{name}", field)
    nested = [schema.get("items"), schema.get("additionalProperties")]
    nested += schema.get("patternProperties", {}).values()
    nested += [part for key in ("anyOf", "oneOf", "allOf", "prefixItems") for part in schema.get(key, ())]
    for part in nested:
        if isinstance(part, dict):
            yield from _parts(path, part)
