"""Every error as an RFC 9457 problem."""

import logging
import sys
from http import HTTPStatus
from typing import Annotated, Any, NotRequired

import msgspec
from django.core.exceptions import DisallowedHost, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from pydantic import Field
from typing_extensions import TypedDict

from api.http.error_codes import FACTS_BY_CODE, FIELD_CODES, listed, listed_facts, status_of
from api.http.schemas import Facts
from events import availability
from games.engine.faults import Fault
from games.engine.shapes import Refusal

logger = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"

# The names in RFC 9110, which Python has only from 3.13 on.
TITLES = {413: "Content Too Large", 422: "Unprocessable Content"}
INTERNAL = Refusal("internal", "Something went wrong on the server. It has been logged.")
ABOUT_FACTS = (
    "The numbers, names and times in `detail`. A problem has only those that apply, and more may be added. "
    f"A game's codes have theirs in the response of `make_move`.\n\n{listed_facts(FACTS_BY_CODE)}"
)


class Invalid(Refusal):
    """Fields that are wrong, missing or unknown, each with a message."""

    def __init__(self, *errors: Fault | tuple[str, str]) -> None:
        """A pair is a field and its message. The sentence and the facts are those of the first."""
        faults = [Fault(*each) for each in errors]
        super().__init__("invalid", faults[0].sentence)
        self.facts = {**faults[0].facts, "field": faults[0].field}
        self.errors = [
            FieldError(field=field, message=message, code=code, facts=dict(facts))
            for field, message, code, facts in faults
        ]


class Throttled(Refusal):
    def __init__(self, detail: str, seconds: int, **facts: object) -> None:
        super().__init__("throttled", detail, retry_after=seconds, **facts)
        self.seconds = seconds


class FieldError(TypedDict):
    field: Annotated[str, Field(description="Its path, as in `options.win`. Empty for the body as a whole.")]
    message: Annotated[str, Field(description="A sentence to show beside the field.")]
    code: Annotated[str, Field(description=f"What is wrong. More may be added.\n\n{listed(FIELD_CODES)}")]
    facts: Facts


class Problem(TypedDict):
    """An error, as RFC 9457 describes."""

    type: str
    title: str
    status: int
    code: Annotated[
        str, Field(description="What to branch on. Each response lists its codes, also in `x-codes`.")
    ]
    detail: Annotated[str, Field(description="A sentence that you can show to a player.")]
    facts: Annotated[
        Facts, Field(description=ABOUT_FACTS, json_schema_extra={"x-facts": dict[str, Any](FACTS_BY_CODE)})
    ]
    errors: NotRequired[Annotated[list[FieldError], Field(description="Only with `invalid`.")]]


def body_of(refusal: Refusal) -> Problem:
    status = status_of(refusal.code)
    body = Problem(
        type=f"urn:rainbow-tabletop:problem:{refusal.code}",
        title=TITLES.get(status) or HTTPStatus(status).phrase,
        status=status,
        code=refusal.code,
        detail=refusal.detail,
        facts=refusal.facts,
    )
    if isinstance(refusal, Invalid):
        body["errors"] = refusal.errors
    return body


def problem(refusal: Refusal) -> HttpResponse:
    status = status_of(refusal.code)
    response = HttpResponse(msgspec.json.encode(body_of(refusal)), status=status, content_type=MEDIA_TYPE)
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
