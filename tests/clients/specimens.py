"""Values of every variant of a union: its example, one with every field set, and one with the fewest."""

from tests import contract

UNIONS = ("Move", "Event", "Match", "LegalMoves", "GameDetail")
STRINGS = {"uuid": "5f0c3a52-8a1e-4b7d-9c64-0d2f6e1b7a93", "date-time": "2027-01-01T12:00:00.123456Z"}


def _schemas():
    return contract.document()["components"]["schemas"]


def specimen(schema, full):
    """Unless it is `full`, nullable fields are null and optional fields are omitted."""
    if "$ref" in schema:
        return specimen(_schemas()[contract.name_in(schema)], full)
    if "const" in schema or "enum" in schema:
        return schema.get("const") or schema["enum"][-1]
    if "anyOf" in schema:
        return specimen(schema["anyOf"][0], full) if full else None
    if "oneOf" in schema:
        return specimen(schema["oneOf"][-1 if full else 0], full)
    if isinstance(schema["type"], list):
        return specimen(schema | {"type": schema["type"][0]}, full) if full else None
    match schema["type"]:
        case "object" if "properties" in schema:
            names = schema["properties"] if full else schema.get("required", ())
            return {name: specimen(schema["properties"][name], full) for name in names}
        case "object":
            return {"any": "thing"} if full else {}
        case "array":
            return [specimen(schema["items"], full)] * max(schema.get("minItems", 0), full)
        case "string" if "pattern" in schema:
            return schema["examples"][0]
        case "string":
            return STRINGS.get(schema.get("format"), "Zoë 🌈" if full else "")
        case "integer":
            return schema.get("maximum", 7) if full else schema.get("minimum", 0)
    return {"boolean": full}[schema["type"]]


def specimens():
    """Each is a union's name, its member's name and a value."""
    found = []
    for union in UNIONS:
        for member in contract.variants(union).values():
            schema = _schemas()[member]
            for value in (*schema.get("examples", ()), specimen(schema, True), specimen(schema, False)):
                contract.check_value(union, value)
                found.append((union, member, value))
    return found
