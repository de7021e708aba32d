"""The document's schemas: pydantic's, in the forms that client generators handle best."""

import json
from collections.abc import Collection, Iterable
from functools import cache
from importlib.resources import files
from typing import Any, get_args

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode, models_json_schema

from api.shapes import answers
from api.shapes.queries import MatchStatus
from events.chain import Json
from games.catalog.rainbow_world.candy import COLORS
from games.engine.lifecycle import Visibility
from games.engine.shapes import Kind, Level

PREFIX = "#/components/schemas/"
NULL = {"type": "null"}

# Each of these would otherwise become another type wherever it is used.
ENUMS = {
    "BotLevel": get_args(get_args(Level)[0]),
    "CandyColor": COLORS,
    "MatchStatus": get_args(get_args(MatchStatus)[0]),
    "MatchStep": get_args(answers.Step),
    "SeatKind": get_args(Kind),
    "Visibility": get_args(get_args(Visibility)[0]),
}
ENUM_NAMES = {values: name for name, values in ENUMS.items()}


def ref(shape: type[BaseModel]) -> Json:
    return {"$ref": PREFIX + shape.__name__}


@cache
def examples() -> dict[str, list[Json]]:
    """By schema, what a real server sent or took."""
    recorded: dict[str, list[Json]] = json.loads(files(__package__).joinpath("examples.json").read_bytes())
    return recorded


def schemas(bodies: Iterable[type[BaseModel]], answered: Iterable[type[BaseModel]]) -> Json:
    """Moves are the same both ways, so that a listed move can be posted as it is."""
    taken, sent = _definitions(bodies, "validation"), _definitions(answered, "serialization")
    moves = {shape.__name__ for shape in (answers.Move, *answers.MOVES.values())}
    # What has optional fields in a request and none in an answer needs two names.
    twofold = {name for name in taken.keys() & sent.keys() - moves if taken[name] != sent[name]}
    found = {name: _plain(schema, is_open=True) for name, schema in sent.items()}
    for name, schema in taken.items():
        renamed = f"{name}Input" if name in twofold else name
        found[renamed] = _plain(_with_defaults_told(schema), name in sent, twofold)
    for schema in found.values():
        _require_tag(schema, found)
    for name in found.keys() & examples().keys():
        found[name]["examples"] = examples()[name]
    found |= {name: {"type": "string", "enum": list(values)} for name, values in ENUMS.items()}
    return dict(sorted(found.items()))


def parameters(query: type[BaseModel]) -> list[Json]:
    """A query has no null: a parameter is left out instead."""
    described = []
    for name, field in query.model_json_schema(schema_generator=_Untitled)["properties"].items():
        about = {"description": field["description"]} if "description" in field else {}
        value = {key: each for key, each in field.get("anyOf", [field])[0].items() if key != "description"}
        default = {} if field.get("default") is None else {"default": field["default"]}
        described.append(
            {"name": name, "in": "query", "schema": _plain(value, is_open=False) | default} | about
        )
    return described


class _Untitled(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value


def _definitions(shapes: Iterable[type[BaseModel]], mode: JsonSchemaMode) -> Json:
    wanted = [(shape, mode) for shape in dict.fromkeys(shapes)]
    _, top = models_json_schema(wanted, ref_template=PREFIX + "{model}", schema_generator=_Untitled)
    definitions: Json = top["$defs"]
    # Pydantic tells such shapes apart by their modules.
    if clashes := [name for name in definitions if "__" in name]:
        raise TypeError(f"Shapes need names of their own: {', '.join(clashes)}")
    return definitions


def _with_defaults_told(schema: Json) -> Json:
    """Says each default in words, because some generators take a `default` to mean "required"."""
    for field in schema.get("properties", {}).values():
        if field.get("default") is not None and "const" not in field:
            told = f"By default `{json.dumps(field['default'])}`."
            field["description"] = f"{field.get('description', '')} {told}".strip()
    return schema


def _plain(schema: Json, is_open: bool, twofold: Collection[str] = ()) -> Json:
    """`is_open` leaves room for fields that a later server adds."""
    plain = {key: value for key, value in schema.items() if key not in ("title", "default")}
    if plain.get("$ref", "").removeprefix(PREFIX) in twofold:
        plain["$ref"] += "Input"
    if name := ENUM_NAMES.get(tuple(plain.get("enum", ()))):
        del plain["enum"], plain["type"]
        plain["$ref"] = PREFIX + name
    if is_open and plain.get("additionalProperties") is False:
        del plain["additionalProperties"]
    if "properties" in plain:
        plain["properties"] = {
            key: _plain(each, is_open, twofold) for key, each in plain["properties"].items()
        }
    for key in ("items", "additionalProperties"):
        if isinstance(plain.get(key), dict):
            plain[key] = _plain(plain[key], is_open, twofold)
    if "anyOf" in plain:
        plain |= _nullable([_plain(each, is_open, twofold) for each in plain.pop("anyOf")])
    return plain


def _nullable(choices: list[Json]) -> Json:
    value, *others = choices
    if others != [NULL]:
        raise TypeError(f"A union needs a discriminator: {choices}")
    if "$ref" in value or "enum" in value:
        return {"anyOf": choices}
    return value | {"type": [value["type"], "null"]}


def _require_tag(union: Json, found: Json) -> None:
    """A tag has a default in Python, but must be on the wire."""
    if discriminator := union.get("discriminator"):
        tag = discriminator["propertyName"]
        for target in discriminator["mapping"].values():
            member = found[target.removeprefix(PREFIX)]
            member["required"] = list(dict.fromkeys([tag, *member.get("required", ())]))
