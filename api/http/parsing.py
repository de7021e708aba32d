"""Parses and validates bodies and query strings. A refusal names the cause."""

import json
import re
from typing import Any, NoReturn, TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, ValidationError

from api.http.problems import Invalid
from events.chain import Json
from games.engine.faults import Fault, faults_in, path_of
from games.engine.shapes import Refusal

S = TypeVar("S", bound=BaseModel)

MAX_BODY_BYTES = 64 * 1024
MAX_DEPTH = 20
MAX_ERRORS = 20
# PostgreSQL can't store a NUL, and UTF-8 can't encode a lone surrogate.
UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
# A body of ASCII with no NUL and no escape can't hold such text, so it needs no search.
PLAIN = re.compile(rb"[^\x00\\\x80-\xff]*")
TOO_DEEP = Fault("", f"The JSON is nested more than {MAX_DEPTH} deep.", "too_deep", {"max": MAX_DEPTH})


def json_body(request: HttpRequest) -> Json:
    """No body counts as an empty object."""
    length = request.META.get("CONTENT_LENGTH") or "0"
    if str(length).isdecimal() and int(length) > MAX_BODY_BYTES:
        raise Refusal(
            "too_large", f"The body is larger than {MAX_BODY_BYTES // 1024} KiB.", max=MAX_BODY_BYTES
        )
    if not request.body.strip():
        return {}
    if request.content_type not in ("application/json", ""):
        raise Refusal(
            "unsupported_media_type",
            "Send the body as `Content-Type: application/json`.",
            allowed=["application/json"],
        )
    try:
        body = json.loads(request.body, parse_constant=_refuse_constant)
    except RecursionError:
        raise Invalid(TOO_DEEP) from None
    except json.JSONDecodeError as error:
        detail = f"The body is not JSON. The mistake is at line {error.lineno}, column {error.colno}."
        raise Refusal("malformed", detail, line=error.lineno, column=error.colno) from None
    except ValueError:
        raise Refusal(
            "malformed", "The body is not JSON in UTF-8, or holds a number that JSON lacks."
        ) from None
    if not isinstance(body, dict):
        raise Invalid(Fault("", "The body must be a JSON object.", "wrong_type", {"expected": "object"}))
    if not PLAIN.fullmatch(request.body) or request.body.count(b"{") + request.body.count(b"[") > MAX_DEPTH:
        _check(body, "", depth=1)
    return body


def query_fields(request: HttpRequest, shape: type[BaseModel]) -> Json:
    """The parameters that are fields of the shape. A blank one counts as absent."""
    if not request.META.get("QUERY_STRING"):
        return {}
    given = {name: request.GET.get(name, "").strip() for name in shape.model_fields}
    _check(given, "", depth=1)
    return {name: value for name, value in given.items() if value}


def validated(shape: type[S], fields: object, within: str = "") -> S:
    try:
        return shape.model_validate(fields)
    except ValidationError as error:
        raise Invalid(*faults_in(error, within)[:MAX_ERRORS]) from None


def _refuse_constant(name: str) -> NoReturn:
    raise ValueError(name)


def _check(value: Any, field: str, depth: int) -> None:
    if isinstance(value, str) and UNSTORABLE.search(value):
        raise Invalid((field, "Text can't hold a NUL or half of a surrogate pair."))
    if isinstance(value, dict | list):
        if depth > MAX_DEPTH:
            raise Invalid(TOO_DEEP)
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(key, field, depth)
            _check(item, path_of(field, key), depth + 1)
