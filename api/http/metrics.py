"""The Prometheus metrics of this process. With several web processes, their values are summed."""

from functools import cache

from prometheus_client import Counter, Gauge, Histogram

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
# The route label of a request that reached no view.
NO_ROUTE = "other"

REQUESTS = Counter("tabletop_requests", "Requests answered.", ["method", "route", "status"])
LATENCY = Histogram(
    "tabletop_request_seconds",
    "Time taken to answer a request, or to open a stream.",
    ["method", "route"],
    buckets=(0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 10),
)
MOVES = Counter("tabletop_moves", "Moves accepted from players, not counting replayed retries.")
SHED = Counter("tabletop_requests_shed", "Requests that were rejected or abandoned.", ["reason"])
STREAMS = Gauge("tabletop_streams", "Streams open now.", multiprocess_mode="livesum")

# `labels` validates its arguments and takes a lock on every call.
_requests, _latency, _shed = cache(REQUESTS.labels), cache(LATENCY.labels), cache(SHED.labels)


def method_label(method: str | None) -> str:
    """A label must have few values, and a client can invent any method."""
    return method if method in METHODS else "OTHER"


def count_answer(method: str, route: str, status: int, seconds: float) -> None:
    """Count a request that Django answered. `method` comes from `method_label`."""
    _requests(method, route, status).inc()
    _latency(method, route).observe(seconds)


def count_refusal(method: str, status: int) -> None:
    """Count a request that the gateway answered without Django."""
    _requests(method_label(method), NO_ROUTE, status).inc()


def count_shed(reason: str) -> None:
    _shed(reason).inc()
