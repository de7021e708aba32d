"""Every error as an RFC 9457 problem."""

import logging
import sys
from http import HTTPStatus
from typing import Any

import msgspec
from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse

from events import availability
from games.engine.shapes import Refusal

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"

CODES = {
    400: ("malformed", "invalid"),
    401: ("unauthenticated",),
    403: ("not_seated", "not_host"),
    404: ("not_found",),
    405: ("method_not_allowed",),
    406: ("not_acceptable",),
    408: ("request_timeout",),
    409: (
        *("stale_version", "not_your_turn", "not_active", "already_started", "match_full"),
        *("too_few_players", "too_many_matches", "too_many_tokens", "not_finished"),
    ),
    413: ("too_large",),
    415: ("unsupported_media_type",),
    # A game's own refusals are 422 too.
    422: ("too_many_moves", "idempotency_key_reused"),
    429: ("throttled",),
    431: ("headers_too_large",),
    500: ("internal",),
    503: ("unavailable",),
}
STATUS = {code: status for status, codes in CODES.items() for code in codes}
# As RFC 9110 names them. Python does so only from 3.13 on.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}
INTERNAL = Refusal("internal", "Something went wrong on the server. It has been logged.")


class Invalid(Refusal):
    """Fields that are wrong, missing or unknown, each with a message."""

    def __init__(self, *errors: tuple[str, str]) -> None:
        field, message = errors[0]
        super().__init__("invalid", f"{field}: {message}" if field else message)
        self.errors = errors


class Throttled(Refusal):
    def __init__(self, detail: str, seconds: int) -> None:
        super().__init__("throttled", detail)
        self.seconds = seconds


def problem(refusal: Refusal) -> HttpResponse:
    status = STATUS.get(refusal.code, 422)
    body: dict[str, Any] = {
        "type": f"urn:rainbow-tabletop:problem:{refusal.code}",
        "title": TITLES.get(status) or HTTPStatus(status).phrase,
        "status": status,
        "code": refusal.code,
        "detail": refusal.detail,
    }
    if isinstance(refusal, Invalid):
        body["errors"] = [{"field": field, "message": message} for field, message in refusal.errors]
    response = HttpResponse(msgspec.json.encode(body), status=status, content_type=MEDIA_TYPE)
    if status == 401:
        response["WWW-Authenticate"] = "Bearer"
    if status == 408:
        response["Connection"] = "close"
    if status in (429, 503):
        response["Retry-After"] = refusal.seconds if isinstance(refusal, Throttled) else 1
    return response


def for_exception(error: Exception) -> HttpResponse:
    if isinstance(error, Refusal):
        return problem(error)
    if availability.is_outage(error):
        logger.warning("The database is unavailable.", exc_info=error)
        return _outage(error)
    if isinstance(error, SuspiciousOperation):
        return problem(Refusal("invalid", "The request has too many parameters, or can't be read."))
    logger.error("A request failed.", exc_info=error)
    return problem(INTERNAL)


def _outage(error: BaseException) -> HttpResponse:
    if availability.is_unwritable(error):
        availability.note_failed_write()
        return problem(Refusal("unavailable", "The server can't save anything just now. Try again shortly."))
    return problem(Refusal("unavailable", "The server can't reach its database. Try again shortly."))


def bad_request(request: HttpRequest, exception: Exception) -> HttpResponse:
    if isinstance(exception, DisallowedHost):
        return problem(
            Refusal("invalid", "This server does not answer to that host. See TABLETOP_ALLOWED_HOSTS.")
        )
    return problem(Refusal("malformed", "The request can't be read."))


def not_found(request: HttpRequest, exception: Exception) -> HttpResponse:
    return problem(
        Refusal("not_found", "There is nothing at this address. The routes are listed at /api/docs.")
    )


def internal(request: HttpRequest) -> HttpResponse:
    """For pages outside the API. Django calls it while it handles the exception, which it logs."""
    error = sys.exception()
    return _outage(error) if error and availability.is_outage(error) else problem(INTERNAL)
