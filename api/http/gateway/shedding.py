"""Answers for requests that never reach a view.

An overloaded server sends more of these than anything else, so they are prepared once and skip Django.
"""

import logging
from collections import Counter
from functools import lru_cache
from time import monotonic
from typing import Any

from corsheaders.middleware import CorsMiddleware
from django.http import HttpRequest

from api.http import metrics, paths, problems
from api.http.gateway.asgi import Answer, answer_of
from api.http.gateway.limits import HEADERS_TOO_LARGE, REQUEST_TIMEOUT
from api.http.request_id import request_id_of
from games.engine.shapes import Refusal

log = logging.getLogger(__name__)

LOG_INTERVAL_SECONDS = 1
MAX_ORIGIN_LENGTH = 300

REFUSALS = {
    "busy": Refusal("unavailable", "The server is busy. Try again shortly."),
    "caller_busy": Refusal("unavailable", "You have too many requests in progress. Try again shortly."),
    "timeout": Refusal("unavailable", "The server could not answer in time. Try again shortly."),
    "stopping": Refusal("unavailable", "The server is stopping. Try again shortly."),
    "slow_client": REQUEST_TIMEOUT,
    "large_headers": HEADERS_TOO_LARGE,
    "unreadable": Refusal("malformed", "The Content-Type or the query can't be read."),
}


class Shedder:
    """Use it on the event loop only."""

    def __init__(self) -> None:
        self._unlogged = Counter[str]()
        self._next_log = 0.0

    def refuse(self, environ: dict[str, Any], reason: str) -> Answer:
        origin = environ.get("HTTP_ORIGIN", "")[:MAX_ORIGIN_LENGTH]
        answer = _cached_refusal(reason, origin, environ["PATH_INFO"].startswith(paths.CORS_PREFIX))
        self.count(reason)
        metrics.count_refusal(environ["REQUEST_METHOD"], answer.status)
        request_id = (b"X-Request-ID", request_id_of(environ).encode())
        return Answer(answer.status, [*answer.headers, request_id], answer.body, follow=None, player=None)

    def count(self, reason: str) -> None:
        metrics.count_shed(reason)
        self._unlogged[reason] += 1
        if monotonic() >= self._next_log:
            log.warning("Requests were rejected or abandoned.", extra={"counts": dict(self._unlogged)})
            self._unlogged.clear()
            self._next_log = monotonic() + LOG_INTERVAL_SECONDS


@lru_cache(256)
def _cached_refusal(reason: str, origin: str, is_api: bool) -> Answer:
    """Without its CORS headers, a page of another origin could not read the refusal."""
    request, response = HttpRequest(), problems.problem(REFUSALS[reason])
    request.path_info, request.META = paths.CORS_PREFIX if is_api else "/", {"HTTP_ORIGIN": origin}
    response["Cache-Control"] = "no-store"
    CorsMiddleware(lambda _: response)(request)
    return answer_of(response)
