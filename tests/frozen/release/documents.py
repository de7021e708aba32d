"""Compares two OpenAPI documents."""

import copy

PROSE = {"description", "example", "examples", "info", "summary", "title"}
LOWER_LIMITS = {"minItems", "minLength", "minimum"}
UPPER_LIMITS = {"maxItems", "maxLength", "maximum"}


def with_bodies_inlined(document):
    """A request may get a new schema, if it accepts all that the old one did. So compare their contents."""
    document = copy.deepcopy(document)
    for methods in document["paths"].values():
        for operation in methods.values():
            if body := operation.get("requestBody"):
                body.pop("required", None)
                for content in body["content"].values():
                    schema = document["components"]["schemas"][content["schema"]["$ref"].rpartition("/")[2]]
                    content["schema"] = {key: schema[key] for key in ("properties", "oneOf") if key in schema}
    return document


def facts(node, path=()):
    """Yield a tuple for each thing that the document says: the keys that lead to it, and then its value."""
    yield path
    if isinstance(node, dict):
        holds_fields = path[-1:] == ("properties",)
        for key, value in node.items():
            if holds_fields or key not in PROSE:
                yield from facts(value, (*path, key))
    elif isinstance(node, list):
        for item in node:
            yield from facts(item, (*path, label(item)) if isinstance(item, dict) else path)
    else:
        yield (*path, node)


def label(item):
    """What tells an object from the others in its list, whatever their order."""
    return str(item.get("name") or item.get("$ref") or item.get("type") or "")


def limits(document):
    return {
        fact[:-1]: fact[-1]
        for fact in facts(document)
        if len(fact) > 1 and fact[-2] in LOWER_LIMITS | UPPER_LIMITS and isinstance(fact[-1], int | float)
    }


def as_text(found):
    return sorted(" ".join(map(str, fact)) for fact in found)


def lost(old, new):
    """What `old` says and `new` does not, without prose and limits. Of a lost branch, only its root."""
    missing = set(facts(with_bodies_inlined(old))) - set(facts(with_bodies_inlined(new)))
    roots = (fact for fact in missing if fact[:-1] not in missing)
    return as_text(fact for fact in roots if not (LOWER_LIMITS | UPPER_LIMITS).intersection(fact[-2:]))


def tightened(old, new):
    """The limits that `new` adds to a value of `old`, or makes stricter."""
    known, old_limits = set(facts(old)), limits(old)

    def is_stricter(path, limit):
        if path not in old_limits:
            return path[:-1] in known
        return limit < old_limits[path] if path[-1] in UPPER_LIMITS else limit > old_limits[path]

    return as_text((*path, limit) for path, limit in limits(new).items() if is_stricter(path, limit))


def request_schemas(document):
    """The names of the schemas that a request body can hold."""
    references = [fact for fact in facts(document) if fact[-2:-1] == ("$ref",)]
    names, sources = set(), [fact for fact in references if "requestBody" in fact]
    while found := {fact[-1].rpartition("/")[2] for fact in sources} - names:
        names |= found
        sources = [fact for fact in references if fact[0] == "components" and fact[2] in found]
    return names


def newly_required(old, new):
    """The fields and parameters that a request of `old` could leave out, and that `new` requires."""
    known, schemas = set(facts(old)), request_schemas(old)

    def is_in_old_request(fact):
        if fact[0] == "components":
            return fact[2] in schemas and fact[:-2] in known
        return fact[:3] in known and fact[3] in ("parameters", "requestBody")

    added = (fact for fact in set(facts(new)) - known if fact[-2:-1] == ("required",) and fact[-1])
    return as_text(filter(is_in_old_request, added))
