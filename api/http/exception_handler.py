"""DRF's exception handler. It makes DRF's own exceptions into problems too, so any DRF view fits in."""

from collections.abc import Iterator
from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from rest_framework import exceptions

from api.http import problems
from games.engine.shapes import Refusal

CODES = {
    400: "malformed",
    401: "unauthenticated",
    403: "forbidden",
    404: "not_found",
    405: "method_not_allowed",
    406: "not_acceptable",
    415: "unsupported_media_type",
}


def handle(error: Exception, context: dict[str, Any]) -> HttpResponse:
    return problems.for_exception(_as_refusal(error) or error)


def _as_refusal(error: Exception) -> Refusal | None:
    match error:
        case Http404():
            return _as_refusal(exceptions.NotFound())
        case PermissionDenied():
            return _as_refusal(exceptions.PermissionDenied())
        case exceptions.NotAuthenticated():
            return Refusal("unauthenticated", "Send a token as `Authorization: Bearer <token>`.")
        case exceptions.ValidationError():
            return problems.Invalid(*_field_errors(error.detail, ""))
        case exceptions.Throttled():
            return problems.Throttled(str(error.detail), getattr(error, "wait", None) or 1)
        case exceptions.APIException() if error.status_code in CODES:
            return Refusal(CODES[error.status_code], str(error.detail))
    return None


def _field_errors(detail: object, path: str) -> Iterator[tuple[str, str]]:
    if isinstance(detail, dict):
        for name, inner in detail.items():
            yield from _field_errors(inner, path if name == "non_field_errors" else f"{path}.{name}")
    elif isinstance(detail, list):
        for index, inner in enumerate(detail):
            yield from _field_errors(inner, path if isinstance(inner, str) else f"{path}.{index}")
    else:
        yield path.removeprefix("."), str(detail)
