"""The HTTP side of the ASGI application. It hands each request to Django on a thread, within a deadline.

Django's own ASGI handler changes threads several times a request, holds one for each open stream, and
queues requests without limit.
"""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.wsgi import WSGIRequest

from api import health, metrics, problems
from api.http import asgi
from api.http.asgi import Disconnected, Message, Receive, Send
from api.http.callers import Callers
from api.http.handler import Answer, Cancellation, Handler, PreparedHandler
from api.http.lanes import Lane, Rejected
from api.http.limits import HEADERS_TOO_LARGE, MAX_HEAD_BYTES, REQUEST_SECONDS, REQUEST_TIMEOUT
from api.http.pool import Pool
from games.engine.shapes import Refusal

MOVE_PATH = re.compile(r"/api/v1/matches/[^/]+/moves/?")
WHOLE_LOG_PATH = re.compile(r"/api/v1/matches/[^/]+/(audit|export[.a-z]*|forks)/?")
# Two, so that one caller never holds them all.
HISTORY_THREADS = PROBE_THREADS = 2
ANSWER_SECONDS = 9
STOP_SECONDS = 4

UNAVAILABLE = {
    "busy": "The server is busy. Try again shortly.",
    "caller_busy": "You have too many requests in progress. Try again when they have been answered.",
    "timeout": "The server could not answer in time. Try again shortly.",
    "stopping": "The server is stopping. Try again shortly.",
}


class Gateway:
    """A response that has `follow` is a stream: after its headers, `follow(receive, send)` goes on."""

    def __init__(self) -> None:
        self._api = Handler(settings.API_MIDDLEWARE)
        self._site = Handler(settings.MIDDLEWARE)
        self._prepared = PreparedHandler(settings.API_MIDDLEWARE)
        self._callers = Callers()
        threads = settings.WEB_THREADS
        # One thread is always left for moves.
        self._moves, self._others = Lane(threads), Lane(max(1, threads - 1))
        self._histories, self._probes = Lane(HISTORY_THREADS), Lane(PROBE_THREADS)
        web = Pool("web", threads, [self._moves, self._others])
        self._pools = {
            self._moves: web,
            self._others: web,
            self._histories: Pool("history", HISTORY_THREADS, [self._histories]),
            self._probes: Pool("probe", PROBE_THREADS, [self._probes]),
        }
        self._deadlines: set[asyncio.Timeout] = set()
        self._stops_at: float | None = None

    def stop(self) -> None:
        """Give the requests in hand a few seconds, and answer 503 to those that are not done by then."""
        self._stops_at = self._stops_at or asyncio.get_running_loop().time() + STOP_SECONDS
        for deadline in self._deadlines:
            _bring_forward(deadline, self._stops_at)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            response, body = await self._answer(scope, receive)
        except Disconnected:
            metrics.SHED.labels("client_gone").inc()
            return
        follow = getattr(response, "follow", None)
        await send(asgi.start_message(response, None if follow else len(body)))
        if follow and scope["method"] != "HEAD":
            del response  # Thousands of streams must not each keep a request.
            await follow(receive, send)
        else:
            await send({"type": "http.response.body", "body": body})

    async def _answer(self, scope: Message, receive: Receive) -> Answer:
        if asgi.head_size(scope) > MAX_HEAD_BYTES:
            response = problems.problem(HEADERS_TOO_LARGE)
            return response, response.content
        environ = asgi.environ_of(scope)
        try:
            async with self._deadline(REQUEST_SECONDS):
                is_read = await asgi.read_body(environ, receive)
        except TimeoutError:
            return (
                self._shed(environ, "stopping") if self._stops_at else self._refuse(environ, REQUEST_TIMEOUT)
            )
        try:
            request = WSGIRequest(environ)
        except (LookupError, SuspiciousOperation, ValueError):
            return self._refuse(environ, Refusal("malformed", "The Content-Type or the query can't be read."))
        if request.path == "/healthz":
            return self._prepared(request, health.healthz(request))
        try:
            # With part of the body unread, `receive` would fetch that instead of reporting a disconnect.
            return await self._run(request, receive if is_read else None)
        except Rejected as rejection:
            return self._shed(environ, rejection.reason)
        except TimeoutError:
            return self._shed(environ, "stopping" if self._stops_at else "timeout")

    async def _run(self, request: WSGIRequest, receive: Receive | None) -> Answer:
        lane, cancellation = self._lane_of(request), Cancellation()
        handler = self._api if request.path.startswith("/api/v1/") else self._site
        call = partial(handler, request, cancellation)
        # A long history takes long. Each of its queries still has a timeout.
        async with self._deadline(None if lane is self._histories else ANSWER_SECONDS) as deadline:
            watcher = receive and asyncio.create_task(_expire_on_disconnect(receive, deadline))
            try:
                answer = await self._pools[lane].run(lane, self._callers.name(request), call)
            except asyncio.CancelledError:
                cancellation.is_requested = True
                if watcher and watcher.done():
                    raise Disconnected from None
                raise
            finally:
                if watcher:
                    watcher.cancel()
        self._callers.learn(request)
        return answer

    def _lane_of(self, request: WSGIRequest) -> Lane:
        path, query = request.path, request.META["QUERY_STRING"]
        if request.method == "POST" and MOVE_PATH.fullmatch(path):
            return self._moves
        if WHOLE_LOG_PATH.fullmatch(path) or (query and "version" in parse_qs(query)):
            return self._histories
        return self._probes if path in ("/readyz", "/metrics") else self._others

    @asynccontextmanager
    async def _deadline(self, seconds: float | None) -> AsyncIterator[asyncio.Timeout]:
        async with asyncio.timeout(seconds) as deadline:
            if self._stops_at:
                _bring_forward(deadline, self._stops_at)
            self._deadlines.add(deadline)
            try:
                yield deadline
            finally:
                self._deadlines.remove(deadline)

    def _shed(self, environ: dict[str, Any], reason: str) -> Answer:
        metrics.SHED.labels(reason).inc()
        return self._refuse(environ, Refusal("unavailable", UNAVAILABLE[reason]))

    def _refuse(self, environ: dict[str, Any], refusal: Refusal) -> Answer:
        # A request of its own, since a thread may still be using the first.
        return self._prepared(WSGIRequest(environ | {"CONTENT_TYPE": ""}), problems.problem(refusal))


async def _expire_on_disconnect(receive: Receive, deadline: asyncio.Timeout) -> None:
    """After the body, the only message that can come is the disconnect."""
    await receive()
    _bring_forward(deadline, 0)


def _bring_forward(deadline: asyncio.Timeout, when: float) -> None:
    current = deadline.when()
    if not deadline.expired() and (current is None or when < current):
        deadline.reschedule(when)
