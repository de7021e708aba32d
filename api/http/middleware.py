"""The project's own middleware. Every move passes through it, so it avoids work where it can."""

import inspect
import logging
import re
from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Any, cast

from corsheaders import middleware as cors
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.contrib.messages.middleware import MessageMiddleware
from django.contrib.sessions.middleware import SessionMiddleware
from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from django.middleware.clickjacking import XFrameOptionsMiddleware
from django.middleware.csrf import CsrfViewMiddleware
from django.middleware.security import SecurityMiddleware
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from api.http import metrics, problems
from api.http.paths import API_PREFIX, CORS_PREFIX, PROBES
from api.http.request_id import current_request_id, request_id_of

GetResponse = Callable[[HttpRequest], HttpResponseBase]

log = logging.getLogger("api.requests")

# Only pages need these: the API has no session, cookie or static file.
PAGE_MIDDLEWARE = (
    SecurityMiddleware,
    WhiteNoiseMiddleware,
    SessionMiddleware,
    CsrfViewMiddleware,
    AuthenticationMiddleware,
    MessageMiddleware,
    XFrameOptionsMiddleware,
)


def observe(get_response: GetResponse) -> GetResponse:
    """Give each request an id, a log line and metrics."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        started_at = perf_counter()
        request_id = request_id_of(request.META)
        previous = current_request_id.set(request_id)
        try:
            response = get_response(request)
            response.headers["X-Request-ID"] = request_id
            response.headers["X-Content-Type-Options"] = "nosniff"
            _record(request, request_id, response, perf_counter() - started_at)
            return response
        finally:
            current_request_id.reset(previous)

    return middleware


def _record(request: HttpRequest, request_id: str, response: HttpResponseBase, seconds: float) -> None:
    """Record the route and never the path, because a path may hold an invite code or a ticket."""
    resolved, status = request.resolver_match, response.status_code
    method = metrics.method_label(request.method)
    route = route_name(resolved.route) if resolved else metrics.NO_ROUTE
    metrics.count_answer(method, route, status, seconds)
    if status == 201 and route.endswith("/moves") and "Idempotent-Replay" not in response:
        metrics.MOVES.inc()
    if log.isEnabledFor(logging.INFO) and not (route in PROBES and status == 200):
        # The line may be formatted later, on another thread, so it carries its own request id.
        fields = {"request_id": request_id, "method": method, "route": route, "status": status}
        fields["ms"] = round(seconds * 1000, 1)
        if resolved and route.startswith("/api/v1/matches/{"):
            fields["match"] = str(next(iter(resolved.kwargs.values()))).lower()
        # `log.info` would also search the stack for its caller, which no line shows.
        log.handle(log.makeRecord(log.name, logging.INFO, "", 0, "request", (), None, extra=fields))


@cache
def route_name(pattern: str) -> str:
    """Django's pattern as OpenAPI writes it: /api/v1/matches/{id}/moves."""
    group = r"\(\?P<(\w+)>(?:[^()]|\([^()]*\))*\)"
    named = re.sub(rf"{group}|<(?:\w+:)?(\w+)>", lambda part: f"{{{part[1] or part[2]}}}", pattern)
    return "/" + re.sub(r"\^|/\?|\$|\\Z|\\", "", named).rstrip("/")


class CorsMiddleware(cors.CorsMiddleware):
    """Skips the parsing of headers for an API request that has no Origin, since it only needs `Vary`."""

    async_capable = False

    def __call__(self, request: HttpRequest) -> Any:
        needs_checks = "HTTP_ORIGIN" in request.META or request.method == "OPTIONS"
        if needs_checks or not request.path_info.startswith(CORS_PREFIX):
            return super().__call__(request)
        response: Any = self.get_response(request)
        patch_vary_headers(response, ["origin"])
        return response


def check_host(get_response: GetResponse) -> GetResponse:
    """Refuse a host that is not allowed. Probes are exempt, because they are called by IP address."""
    # Nearly all requests name the same host, so this saves parsing it.
    last_allowed = None

    def middleware(request: HttpRequest) -> HttpResponseBase:
        nonlocal last_allowed
        host = request.META.get("HTTP_HOST")
        if (host is None or host != last_allowed) and request.path not in PROBES:
            try:
                request.get_host()
            except DisallowedHost as error:
                log.warning("Refused a request for a host that is not in TABLETOP_ALLOWED_HOSTS.")
                return problems.bad_request(request, error)
            last_allowed = host
        return get_response(request)

    return middleware


def skip_page_middleware(get_response: GetResponse) -> GetResponse:
    """Send API requests past the PAGE_MIDDLEWARE that directly follows this entry in MIDDLEWARE.

    Subclasses could skip themselves, but `check --deploy` looks for Django's own class names.
    Django still calls their `process_view`, so an API view must be exempt from CSRF, as DRF's are.
    """
    after_pages = get_response
    while isinstance(layer := inspect.unwrap(after_pages), PAGE_MIDDLEWARE):
        after_pages = cast(GetResponse, layer.get_response)

    def middleware(request: HttpRequest) -> HttpResponseBase:
        return after_pages(request) if request.path_info.startswith(API_PREFIX) else get_response(request)

    return middleware


def strip_trailing_slash(get_response: GetResponse) -> GetResponse:
    """Accept an API path that ends in a slash. A redirect would lose the body of a POST."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path_info.startswith(API_PREFIX):
            request.path_info = request.path_info.removesuffix("/")
        return get_response(request)

    return middleware
