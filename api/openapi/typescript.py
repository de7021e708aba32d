"""Writes the document's JSON Schemas as TypeScript types."""

import json
from collections.abc import Iterable
from textwrap import indent

from api.openapi.definitions import PREFIX
from events.chain import Json

SCALARS = {"string": "string", "integer": "number", "number": "number", "boolean": "boolean", "null": "null"}
# A key of a schema, whose value is TypeScript that stands for it.
WRITTEN = "x-typescript"


def written(source: str) -> Json:
    return {WRITTEN: source}


def one_of(types: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(types)) or "never"


def literals(values: Iterable[object]) -> str:
    return one_of(json.dumps(value) for value in values)


def object_of(fields: Json) -> Json:
    return {"type": "object", "properties": fields, "required": list(fields)}


def declaration(name: str, schema: Json) -> str:
    return f"{_comment(schema)}export type {name} = {type_of(schema)};\n"


def type_of(schema: Json) -> str:
    if WRITTEN in schema:
        return str(schema[WRITTEN])
    if "$ref" in schema:
        return str(schema["$ref"].removeprefix(PREFIX))
    if "const" in schema or "enum" in schema:
        return literals(schema.get("enum") or [schema["const"]])
    if choices := schema.get("oneOf") or schema.get("anyOf"):
        return one_of(map(type_of, choices))
    kind = schema.get("type", "")
    if isinstance(kind, list):
        return one_of(type_of(schema | {"type": each}) for each in kind)
    if kind == "array":
        return _array(schema)
    return _object(schema) if kind == "object" else SCALARS.get(kind, "unknown")


def _array(schema: Json) -> str:
    if "prefixItems" in schema:
        return f"[{', '.join(map(type_of, schema['prefixItems']))}]"
    item = type_of(schema.get("items", {}))
    return f"({item})[]" if " | " in item else f"{item}[]"


def _object(schema: Json) -> str:
    if "properties" not in schema:
        values = schema.get("additionalProperties")
        return f"{{ [key: string]: {type_of(values if isinstance(values, dict) else {})} }}"
    required = schema.get("required", ())
    fields = "".join(
        f"{_comment(field)}{_key(name)}{'' if name in required else '?'}: {type_of(field)};\n"
        for name, field in schema["properties"].items()
    )
    return f"{{\n{indent(fields, '  ')}}}" if fields else "Record<string, never>"


def _key(name: str) -> str:
    return name if name.isidentifier() else json.dumps(name)


def _comment(schema: Json) -> str:
    text = " ".join(schema.get("description", "").replace("*/", "* /").split())
    return f"/** {text} */\n" if text else ""
