"""DRF's exception handler. It makes DRF's own exceptions into problems too, so any DRF view fits in."""

from typing import Any

from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpResponse
from rest_framework import exceptions

from api.http import problems
from api.http.error_codes import ERROR_CODES
from api.http.serializer_faults import faults_of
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
            return problems.Invalid(*faults_of(error))
        case exceptions.Throttled():
            wait = getattr(error, "wait", None) or 1
            return problems.Throttled(f"That is too many requests. Try again in {wait} seconds.", wait)
        case exceptions.APIException() if error.status_code in CODES:
            code = CODES[error.status_code]
            # A view may give these its own words. The others have DRF's, or its JSON parser's.
            is_own = error.status_code in (401, 403, 404) and error.detail != error.default_detail
            return Refusal(code, str(error.detail) if is_own else ERROR_CODES[code].meaning)
    return None
