"""Checks a response against the OpenAPI document. Unlike a client, it accepts nothing undeclared."""

import json
import re
from functools import cache
from urllib.parse import urlsplit

import jsonschema_rs

PROBLEM = "application/problem+json"
# If a response has one of these headers, its operation must declare it.
HEADERS = ("ETag", "Idempotent-Replay", "Location", "Preference-Applied", "Retry-After", "WWW-Authenticate")


def _closed(fields):
    if fields.get("type") == "object" and "properties" in fields and "anyOf" not in fields:
        return {"additionalProperties": False} | fields
    return fields


@cache
def document():
    """The published document, with every object closed to fields that it does not declare."""
    # Scripts import this module before they have set Django up.
    from api.openapi.views import published

    return json.loads(published(), object_hook=_closed)


def operations():
    """Each method, path and operation."""
    paths = document()["paths"]
    return [(method.upper(), path, operation) for path in paths for method, operation in paths[path].items()]


def _by_tag(schema):
    """Validates a union by its tag, so that an error names the invalid field."""
    if "discriminator" not in schema:
        return schema
    tag, mapping = schema["discriminator"]["propertyName"], schema["discriminator"]["mapping"]
    return {
        "type": "object",
        "required": [tag],
        "properties": {tag: {"enum": list(mapping)}},
        "allOf": [
            {"if": {"properties": {tag: {"const": value}}}, "then": {"$ref": member}}
            for value, member in mapping.items()
        ],
    }


@cache
def validator(name):
    schemas = {each: _by_tag(schema) for each, schema in document()["components"]["schemas"].items()}
    root = {"$ref": f"#/components/schemas/{name}", "components": {"schemas": schemas}}
    return jsonschema_rs.Draft202012Validator(root, validate_formats=True)


def name_in(schema):
    return schema["$ref"].rpartition("/")[2]


def variants(union):
    """The names of a union's members, by tag."""
    mapping = document()["components"]["schemas"][union]["discriminator"]["mapping"]
    return {tag: target.rpartition("/")[2] for tag, target in mapping.items()}


def check_value(name, value):
    for error in validator(name).iter_errors(value):
        raise AssertionError(f"Not a {name} at {error.instance_path}: {error.message[:1000]}")


def check_webhook(body):
    content = document()["webhooks"][body["type"]]["post"]["requestBody"]["content"]
    check_value(name_in(content["application/json"]["schema"]), body)


@cache
def _routes():
    """Routes without parameters come first, so that `join` is not read as a match id."""
    paths = sorted(document()["paths"], key=lambda path: path.count("{"))
    return [(re.compile(re.sub(r"\\{\w+\\}", "[^/]+", re.escape(path)) + "/?"), path) for path in paths]


def operation_for(method, url):
    path = urlsplit(url).path
    methods = next((document()["paths"][each] for pattern, each in _routes() if pattern.fullmatch(path)), {})
    return methods.get("get" if method == "HEAD" else method.lower())


def check(method, url, response):
    """Accepts a Django or an httpx response."""
    status, headers, request = response.status_code, response.headers, f"{method} {url}"
    media_type = headers.get("Content-Type", "").partition(";")[0]
    operation = operation_for(method, url)
    if operation is None:
        assert method == "OPTIONS" or media_type == PROBLEM, f"{request} is not in the document."
        declared = {"content": {PROBLEM: {"schema": {"$ref": "/Problem"}}}}
    else:
        declared = operation["responses"].get(str(status))
        assert declared, f"{request} does not declare {status}: {response.content[:300]}"
        _check_headers(request, declared.get("headers", {}), headers)
    if method in ("HEAD", "OPTIONS"):
        return
    if "content" not in declared:
        assert not response.content, f"{request} declares no body for {status}."
        return
    assert media_type in declared["content"], f"{request} does not declare {media_type!r} for {status}."
    if media_type == "application/x-ndjson":
        for line in map(json.loads, response.content.splitlines()):
            line.pop("match", None)
            check_value("Export" if "events" in line else "Problem", line)
    elif media_type.endswith("json"):
        body = json.loads(response.content)
        check_value(name_in(declared["content"][media_type]["schema"]), body)
        if "x-codes" in declared:
            assert body["code"] in declared["x-codes"], f"{request} does not declare the code {body['code']}."
            assert body["status"] == status
            _check_facts(request, body)


def _check_facts(request, problem):
    """The conformance kit checks the facts of a game's own codes."""
    by_code = document()["components"]["schemas"]["Problem"]["properties"]["facts"]["x-facts"]
    if problem["status"] != 422:
        undeclared = problem["facts"].keys() - by_code.get(problem["code"], {}).keys()
        assert not undeclared, f"{request} does not declare the facts {undeclared} of {problem['code']}."


def _check_headers(request, declared, sent):
    for name in HEADERS:
        assert name in declared or name not in sent, f"{request} does not declare {name}."
        assert name in sent or not declared.get(name, {}).get("required"), f"{request} lacks {name}."
