"""Makes pydantic's shapes into named JSON Schemas, and renames those."""

import json
from collections.abc import Collection, Iterable, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaMode
from pydantic_core import core_schema

from events.chain import Json
from games.engine.shapes import is_added

PREFIX = "#/components/schemas/"

Shapes = Iterable[type]


class Definitions(NamedTuple):
    schemas: dict[str, Json]
    # A shape's name is that of its class, unless two classes have the same.
    names: dict[type, str]


class Generator(GenerateJsonSchema):
    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def sort(self, value: Json, parent_key: str | None = None) -> Json:
        return value

    def model_schema(self, schema: core_schema.ModelSchema) -> Json:
        """The log leaves out an `Added` field while it has its default."""
        result = super().model_schema(schema)
        if added := {name for name, field in schema["cls"].model_fields.items() if is_added(field)}:
            result["required"] = [name for name in result.get("required", ()) if name not in added]
        return result


def ref(name: str) -> Json:
    return {"$ref": PREFIX + name}


def define(requests: Shapes, responses: Shapes, both_ways: Collection[type] = ()) -> Definitions:
    """A field with a default is optional in a request and certain in a response.

    So a shape that occurs in both may need two schemas, and the request's is then named `...Input`. Shapes in
    `both_ways` get only the request's, so that a client can post one that it has received.
    """
    received = _generate([*requests, *both_ways], "validation")
    sent = _generate([*responses, *both_ways], "serialization")
    shared = received.schemas.keys() & sent.schemas.keys()
    differing = {name for name in shared if received.schemas[name] != sent.schemas[name]}
    inputs = {name: f"{name}Input" for name in differing - {sent.names[shape] for shape in both_ways}}
    schemas = {name: _opened(schema) for name, schema in sent.schemas.items()}
    for name, schema in received.schemas.items():
        described = renamed(_with_defaults_described(schema), inputs)
        schemas[inputs.get(name, name)] = _opened(described) if name in shared else described
    return Definitions(schemas, received.names | sent.names)


def renamed(value: Any, names: Mapping[str, str]) -> Any:
    """A schema whose references point to the new names."""
    if isinstance(value, dict):
        return {key: renamed(item, names) for key, item in value.items()}
    if isinstance(value, list):
        return [renamed(item, names) for item in value]
    if isinstance(value, str) and value.startswith(PREFIX):
        name = value.removeprefix(PREFIX)
        return PREFIX + names.get(name, name)
    return value


def _generate(shapes: Shapes, mode: JsonSchemaMode) -> Definitions:
    wanted = [(shape, mode, TypeAdapter[Any](shape)) for shape in dict.fromkeys(shapes)]
    refs, top = TypeAdapter.json_schemas(wanted, ref_template=PREFIX + "{model}", schema_generator=Generator)
    names = {shape: refs[shape, mode]["$ref"].removeprefix(PREFIX) for shape, *_ in wanted}
    return Definitions(top.get("$defs", {}), names)


def _opened(schema: Json) -> Json:
    """A later server may add fields to a response."""
    return {key: value for key, value in schema.items() if (key, value) != ("additionalProperties", False)}


def _with_defaults_described(schema: Json) -> Json:
    """States each default in words, because some generators read a `default` as "required"."""
    for field in schema.get("properties", {}).values():
        if field.get("default") is not None and "const" not in field:
            sentence = f"By default `{json.dumps(field['default'])}`."
            field["description"] = f"{field.get('description', '')} {sentence}".strip()
    return schema
