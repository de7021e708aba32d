"""What every request passes through: an id, a log line, metrics and the host check."""

import logging
import random
import re
from collections.abc import Callable
from functools import cache
from time import perf_counter
from typing import Any

from django.core.exceptions import DisallowedHost
from django.http import HttpRequest, HttpResponseBase
from prometheus_client import Counter, Histogram

from api.http import metrics, problems
from config.logs import request_id

Handler = Callable[[HttpRequest], HttpResponseBase]

log = logging.getLogger("api.requests")

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
GIVEN_ID = re.compile(r"[A-Za-z0-9_.-]{8,64}")
# Load balancers and Prometheus call these by IP address, every few seconds.
PROBES = {"/healthz", "/readyz", "/metrics"}


def observe(answer: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        began = perf_counter()
        name = request_id_of(request.META)
        previous = request_id.set(name)
        try:
            response = answer(request)
            response["X-Request-ID"] = name
            response["X-Content-Type-Options"] = "nosniff"
            record(request, response, perf_counter() - began)
            return response
        finally:
            request_id.reset(previous)

    return middleware


def request_id_of(environ: dict[str, Any]) -> str:
    given = environ.get("HTTP_X_REQUEST_ID")
    return given if given and GIVEN_ID.fullmatch(given) else random.randbytes(8).hex()


def method_name(method: str | None) -> str:
    """A metric's labels must be few, and a client can invent any method."""
    return method if method in METHODS else "OTHER"


def record(request: HttpRequest, response: HttpResponseBase, seconds: float) -> None:
    """Routes are recorded and paths never, since a path may hold an invite code or a ticket."""
    found, status = request.resolver_match, response.status_code
    method = method_name(request.method)
    route = route_name(found.route) if found else "other"
    requests, latency = series(method, route, status)
    requests.inc()
    latency.observe(seconds)
    if status == 201 and route.endswith("/moves") and "Idempotent-Replay" not in response:
        metrics.MOVES.inc()
    if log.isEnabledFor(logging.INFO) and not (route in PROBES and status == 200):
        facts = {"method": method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        if found and route.startswith("/api/v1/matches/{"):
            facts["match"] = str(next(iter(found.kwargs.values())))
        log.info("request", extra=facts)


@cache
def route_name(pattern: str) -> str:
    """Django's pattern as OpenAPI writes it: /api/v1/matches/{id}/moves."""
    named = re.sub(r"\(\?P<(\w+)>[^)]*\)|<(?:\w+:)?(\w+)>", lambda part: f"{{{part[1] or part[2]}}}", pattern)
    return "/" + re.sub(r"\^|/\?|\$|\\Z", "", named).rstrip("/")


@cache
def series(method: str, route: str, status: int) -> tuple[Counter, Histogram]:
    return metrics.REQUESTS.labels(method, route, status), metrics.LATENCY.labels(method, route)


def check_host(answer: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        try:
            if request.path not in PROBES:
                request.get_host()
        except DisallowedHost as error:
            log.warning("Refused a request for a host that is not in TABLETOP_ALLOWED_HOSTS.")
            return problems.bad_request(request, error)
        return answer(request)

    return middleware
