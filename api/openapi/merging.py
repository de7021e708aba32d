"""Merges the schemas that one shape has in several versions of a game's rules."""

from events.chain import Json

NULL = {"type": "null"}


def merge(old: Json, new: Json) -> Json:
    """A schema that accepts the values of both. A field is required only if both require it."""
    notes = {key: new[key] for key in ("description", "examples") if key in new}
    choices: list[Json] = []
    for choice in (*old.get("anyOf", [old]), *new.get("anyOf", [new])):
        index = next((index for index, known in enumerate(choices) if _is_alike(known, choice)), None)
        if index is None:
            choices.append(choice)
        else:
            choices[index] = _merge_alike(choices[index], choice)
    choices.sort(key=lambda choice: choice == NULL)
    return (choices[0] if len(choices) == 1 else {"anyOf": choices}) | notes


def _is_alike(old: Json, new: Json) -> bool:
    tags = [schema.get("discriminator", {}).get("propertyName") for schema in (old, new)]
    return all(old.get(key) == new.get(key) for key in ("type", "$ref")) and tags[0] == tags[1]


def _merge_alike(old: Json, new: Json) -> Json:
    """A constraint that differs is dropped."""
    merged = {key: value for key, value in new.items() if key in old and old[key] == value}
    for key in ("items", "additionalProperties"):
        if isinstance(old.get(key), dict) and isinstance(new.get(key), dict):
            merged[key] = merge(old[key], new[key])
    if "properties" in old or "properties" in new:
        merged["properties"] = merge_by_name(old.get("properties", {}), new.get("properties", {}))
        merged["required"] = [name for name in old.get("required", ()) if name in new.get("required", ())]
    if "const" not in merged and _values(old) and _values(new):
        merged["enum"] = _joined(_values(old), _values(new))
    if "oneOf" in old and "oneOf" in new:
        merged["oneOf"] = _joined(old["oneOf"], new["oneOf"])
    if "discriminator" in new:
        mapping = old["discriminator"]["mapping"] | new["discriminator"]["mapping"]
        merged["discriminator"] = new["discriminator"] | {"mapping": mapping}
    return merged


def merge_by_name(old: dict[str, Json], new: dict[str, Json]) -> dict[str, Json]:
    differing = [name for name in old.keys() & new.keys() if old[name] != new[name]]
    return old | new | {name: merge(old[name], new[name]) for name in differing}


def _values(schema: Json) -> list[object]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _joined(old: list[object], new: list[object]) -> list[object]:
    return old + [item for item in new if item not in old]
