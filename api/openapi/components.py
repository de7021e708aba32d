"""The document's schemas, in the forms that client generators handle best."""

import json
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from importlib.resources import files
from typing import get_args

from pydantic import BaseModel

from api.http.operation import Operation
from api.http.problems import Problem
from api.http.schemas import Empty
from api.matches.schemas.responses import MatchStep
from api.openapi import namespaces, webhooks
from api.openapi.definitions import PREFIX, Generator, define, ref
from api.openapi.merging import NULL
from events.chain import Json
from games.engine.lifecycle import Visibility
from games.engine.shapes import Kind, Level
from games.engine.table import Status

Enums = Mapping[str, Sequence[str]]

# Without a name, each of these would become another type wherever it is used.
ENUMS: Enums = {
    "BotLevel": get_args(get_args(Level)[0]),
    "MatchStatus": get_args(Status),
    "MatchStep": get_args(MatchStep),
    "SeatKind": get_args(Kind),
    "Visibility": get_args(get_args(Visibility)[0]),
}


@cache
def examples() -> dict[str, list[Json]]:
    """By schema, values that a real server sent or accepted."""
    recorded: dict[str, list[Json]] = json.loads(files(__package__).joinpath("examples.json").read_bytes())
    return recorded


def enums_of(operations: Collection[Operation]) -> Enums:
    return {**ENUMS, **{name: values for each in operations for name, values in each.enums.items()}}


def schemas(operations: Collection[Operation], reserved: Collection[str]) -> Json:
    """`reserved` has the names of the other schemas, such as drf-spectacular's for plain DRF views."""
    enums = enums_of(operations)
    bodies = [each.body for each in operations if each.body]
    responses = [shape for each in operations for shape in (each.response, *each.frames.values()) if shape]
    api = define(bodies, [*responses, *webhooks.SHAPES.values(), Empty, Problem]).schemas
    if clashes := [name for name in api if "__" in name or name in reserved]:
        raise TypeError(f"Each of the API's schemas needs its own name: {', '.join(clashes)}")
    found = {name: plain(each, enums) for name, each in namespaces.join(api, [*enums, *reserved]).items()}
    for name, schema in found.items():
        _require_tags(schema, found)
        if name in examples():
            schema["examples"] = examples()[name]
    return found | {name: {"type": "string", "enum": list(values)} for name, values in enums.items()}


def parameters(query: type[BaseModel]) -> list[Json]:
    """A query string has no null: a parameter is left out instead."""
    described = []
    for name, field in query.model_json_schema(schema_generator=Generator)["properties"].items():
        about = {"description": field["description"]} if "description" in field else {}
        value = {key: each for key, each in field.get("anyOf", [field])[0].items() if key != "description"}
        if field.get("default") is None:
            value.pop("default", None)
        described.append({"name": name, "in": "query", "schema": value} | about)
    return described


def with_named_enum(schema: Json, enums: Enums) -> Json:
    for name, values in enums.items():
        if schema.get("enum") == list(values):
            return {key: value for key, value in schema.items() if key not in ("enum", "type")} | ref(name)
    return schema


def plain(schema: Json, enums: Enums) -> Json:
    """Without titles and defaults, and with named enums and the shortest form of "or null"."""
    result = with_named_enum({k: v for k, v in schema.items() if k not in ("title", "default")}, enums)
    if "properties" in result:
        result["properties"] = {name: plain(each, enums) for name, each in result["properties"].items()}
    for key in ("items", "additionalProperties"):
        if isinstance(result.get(key), dict):
            result[key] = plain(result[key], enums)
    if "anyOf" in result:
        result |= _any_of([plain(each, enums) for each in result.pop("anyOf")])
    return result


def _any_of(choices: list[Json]) -> Json:
    value, *others = choices
    if others == [NULL] and isinstance(value.get("type"), str) and not value.keys() & {"enum", "const"}:
        return value | {"type": [value["type"], "null"]}
    return {"anyOf": choices}


def _require_tags(union: Json, found: Json) -> None:
    """A tag has a default in Python, but every request and response must have it."""
    if discriminator := union.get("discriminator"):
        for target in discriminator["mapping"].values():
            member = found[target.removeprefix(PREFIX)]
            _require(member, discriminator["propertyName"])
            for choice in member.get("anyOf", ()):
                _require(found[choice["$ref"].removeprefix(PREFIX)], discriminator["propertyName"])


def _require(schema: Json, field: str) -> None:
    schema["required"] = list(dict.fromkeys([field, *schema.get("required", ())]))
