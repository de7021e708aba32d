"""What every route shares: a declaration that both runs it and documents it, and one way to answer."""

import hmac
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from hashlib import sha256
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpResponse, HttpResponseBase
from django.urls import URLPattern, register_converter
from django.urls.converters import StringConverter
from django.urls.resolvers import RoutePattern
from django.utils.functional import cached_property
from pydantic import BaseModel
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request
from rest_framework.views import APIView

from api.accounts.authentication import BearerAuthentication, Caller, TicketAuthentication
from api.http import parsing, problems, throttling
from api.http.gateway.callers import address_of
from api.matches.presenter import MatchPresenter, open_scene
from api.shapes.queries import Expecting
from events.chain import Json, canonical
from events.models import Receipt
from games.engine.shapes import Refusal, Shape
from games.services.writing import WriteOptions

JSON = "application/json"
MAX_KEY_LENGTH = 255

encode = msgspec.json.Encoder(enc_hook=lambda shape: shape.model_dump(mode="json")).encode


@dataclass(frozen=True)
class Operation:
    """One method of one route. The handler's docstring describes it."""

    id: str
    # Shapes are validated and passed to the handler under these names. A union is only documented.
    body: type[BaseModel] | None = None
    query: type[Shape] | None = None
    answer: type[BaseModel] | None = None
    status: int = 200
    media_type: str = JSON
    # The codes that it can refuse with, besides those that any route of its kind can.
    refusals: tuple[str, ...] = ()
    needs_token: bool = True
    takes_ticket: bool = False
    takes_idempotency_key: bool = False

    def __call__(self, handler: Callable[..., object]) -> Callable[..., HttpResponseBase]:
        """The handler returns a response, or what to send as JSON, or None for no body."""

        @wraps(handler)
        def run(view: Endpoint, request: Request, **given: Any) -> HttpResponseBase:
            if self.query:
                given["query"] = parsing.validated(
                    self.query, parsing.query_fields(request._request, self.query)
                )
            if self.body and issubclass(self.body, Shape):
                given["body"] = parsing.validated(self.body, view.json)
            answer = handler(view, **given)
            return answer if isinstance(answer, HttpResponseBase) else respond(answer, self.status)

        run.operation = self  # type: ignore[attr-defined]
        return run


def respond(answer: object, status: int = 200) -> HttpResponse:
    if answer is None:
        response = HttpResponse(status=status)
        del response["Content-Type"]
        return response
    return HttpResponse(encode(answer), status=status, content_type=JSON)


class Endpoint(APIView):
    """Bodies are pydantic shapes, so DRF's parsers, serializers and renderers have no part in it."""

    parser_classes = ()
    renderer_classes = ()
    http_method_names = ["get", "post", "patch", "delete", "head"]

    @property
    def operation(self) -> Operation | None:
        # The schema's generator makes views that have no request.
        handler = getattr(self, getattr(self.request, "method", "").lower(), None)
        return getattr(handler, "operation", None)

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {}

    def get_authenticators(self) -> list[BaseAuthentication]:
        takes_ticket = self.operation and self.operation.takes_ticket
        return [BearerAuthentication(), TicketAuthentication()] if takes_ticket else [BearerAuthentication()]

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        if (operation := self.operation) is None:
            self.headers["Allow"] = allowed = ", ".join(self.allowed_methods)
            raise Refusal("method_not_allowed", f"This route takes {allowed}.")
        if request.META.get("HTTP_ACCEPT", "") not in ("", "*/*", JSON) and not any(
            request._request.accepts(each) for each in (operation.media_type, JSON, problems.MEDIA_TYPE)
        ):
            raise Refusal("not_acceptable", f"This route answers with {operation.media_type}.")
        if self.caller is None and operation.needs_token:
            raise Refusal("unauthenticated", "Send a token as `Authorization: Bearer <token>`.")
        if self.caller and request.method not in ("GET", "HEAD"):
            throttling.WRITES.spend(self.caller.player)

    def handle_exception(self, exc: Exception) -> Any:
        return problems.for_exception(exc)

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        # What a route answers depends on who asks, so no shared cache may keep it.
        response.setdefault("Cache-Control", "private, no-cache" if "ETag" in response else "no-store")
        return super().finalize_response(request, response, *args, **kwargs)

    @cached_property
    def caller(self) -> Caller | None:
        caller: Any = self.request.user
        return caller if isinstance(caller, Caller) else None

    @property
    def me(self) -> Caller:
        """The caller of an operation that needs a token."""
        assert self.caller is not None
        return self.caller

    @property
    def address(self) -> str:
        return address_of(self.request.META)

    @cached_property
    def json(self) -> Json:
        return parsing.json_body(self.request._request)

    def scene(self, match: str) -> MatchPresenter:
        """The match in the path, if the caller may read it."""
        row: Any = self.request.auth
        return open_scene(self.caller, match, row)

    def terms(self, query: Expecting | None = None) -> WriteOptions:
        return WriteOptions(self.receipt(), query.expected_version if query else None)

    def receipt(self) -> Receipt | None:
        key = self.request.META.get("HTTP_IDEMPOTENCY_KEY", "").strip()
        if not key:
            return None
        if len(key) > MAX_KEY_LENGTH:
            raise problems.Invalid(("Idempotency-Key", f"Use at most {MAX_KEY_LENGTH} characters."))
        asked = [self.me.player, self.request.method, self.request.path.rstrip("/").lower(), key]
        name = sha256(canonical(asked)).digest()
        body = hmac.new(str(settings.SECRET_KEY).encode(), name + canonical(self.json), "sha256")
        return Receipt(id=name, fingerprint=body.digest())

    def page(self, results: list[Any], **next_page: object) -> Json:
        """A list. `next_page` has the parameters that lead on, if there is more."""
        if not next_page:
            return {"results": results, "next": None}
        query = self.request.query_params.copy()
        for name, value in next_page.items():
            query[name] = str(value)
        return {"results": results, "next": self.request.build_absolute_uri(f"?{query.urlencode()}")}


class IdConverter(StringConverter):
    regex = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"

    def to_python(self, value: str) -> str:
        return value.lower()


register_converter(IdConverter, "id")


class _SlashTolerated(RoutePattern):
    def match(self, path: str) -> Any:
        return super().match(path.removesuffix("/"))


def route(path: str, view: type[Endpoint]) -> URLPattern:
    """In a path, `<id:id>` is always a match's id."""
    return URLPattern(_SlashTolerated(path, is_endpoint=True), view.as_view())
