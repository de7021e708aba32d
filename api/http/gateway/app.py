"""The HTTP side of the ASGI application. It hands each request to Django on a thread, within a deadline.

Django's own ASGI handler changes threads several times a request, holds one for each open stream, and
queues requests without limit.
"""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from math import inf
from typing import Any
from urllib.parse import parse_qs

from django.conf import settings

from api.http import paths
from api.http.gateway import asgi
from api.http.gateway.asgi import Answer, Disconnected, Message, Receive, Send
from api.http.gateway.callers import Callers
from api.http.gateway.deadline import Deadline
from api.http.gateway.downloads import Downloads
from api.http.gateway.handler import Cancellation, Handler, UnreadableRequest
from api.http.gateway.lanes import Lane, Rejected
from api.http.gateway.limits import MAX_HEAD_BYTES, REQUEST_SECONDS
from api.http.gateway.pool import Pool
from api.http.gateway.shedding import Shedder
from api.http.gateway.switching import short_switch_interval

# Two, so that one caller never holds them all.
SLOW_THREADS = PROBE_THREADS = 2
MAX_BATCH = 32
# A refusal waits this long, or clients that retry without a pause would keep the server busy refusing.
PACING_SECONDS = 0.4
ANSWER_SECONDS = 9
STOP_SECONDS = 4


class Gateway:
    def __init__(self) -> None:
        self._handler = Handler()
        self._callers, self._shedder = Callers(), Shedder()
        threads = settings.WEB_THREADS
        # One thread is always left for moves.
        self._moves, self._others = Lane(threads, MAX_BATCH), Lane(max(1, threads - 1))
        self._slow, self._probes = Lane(SLOW_THREADS), Lane(PROBE_THREADS)
        web = Pool("web", threads, [self._moves, self._others])
        self._pools = {
            self._moves: web,
            self._others: web,
            self._slow: Pool("slow", SLOW_THREADS, [self._slow]),
            self._probes: Pool("probe", PROBE_THREADS, [self._probes]),
        }
        self._downloads = Downloads()
        self._deadlines: set[Deadline] = set()
        self._stops_at: float | None = None

    def stop(self) -> None:
        """Give the requests in progress a few seconds, and answer 503 to those that are not done by then."""
        self._stops_at = self._stops_at or asyncio.get_running_loop().time() + STOP_SECONDS
        for deadline in self._deadlines:
            deadline.limit(self._stops_at)

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        try:
            status, headers, body, follow, _, download = await self._answer(scope, receive)
        except Disconnected:
            self._shedder.count("client_gone")
            return
        await send({"type": "http.response.start", "status": status, "headers": headers})
        if follow and scope["method"] != "HEAD":
            del headers  # Thousands of streams must not each keep their headers in memory.
            await follow(receive, send)
        elif download and scope["method"] != "HEAD":
            with download.counted(), self._deadline(REQUEST_SECONDS) as deadline:
                await self._downloads.send(download, deadline, receive, send)
        else:
            await send({"type": "http.response.body", "body": body})

    @contextmanager
    def _deadline(self, seconds: float) -> Iterator[Deadline]:
        deadline = Deadline(seconds)
        if self._stops_at:
            deadline.limit(self._stops_at)
        self._deadlines.add(deadline)
        try:
            yield deadline
        finally:
            deadline.close()
            self._deadlines.remove(deadline)

    async def _answer(self, scope: Message, receive: Receive) -> Answer:
        environ = asgi.environ_of(scope)
        if asgi.head_size(scope) > MAX_HEAD_BYTES:
            return self._shedder.refuse(environ, "large_headers")
        if environ["PATH_INFO"] == paths.LIVENESS_PROBE:
            return self._handler.answer_inline(environ | {"CONTENT_TYPE": ""})
        lane, caller = self._lane_of(environ), self._callers.identify(environ)
        if reason := lane.reason_to_reject_at_once(caller):
            await asyncio.sleep(PACING_SECONDS)
            return self._shedder.refuse(environ, reason)
        return await self._answer_in_time(environ, lane, caller, receive)

    async def _answer_in_time(
        self, environ: dict[str, Any], lane: Lane, caller: str, receive: Receive
    ) -> Answer:
        has_arrived = False
        with self._deadline(REQUEST_SECONDS) as deadline:
            try:
                async with deadline.timeout:
                    is_whole = await asgi.read_body(environ, receive)
                    has_arrived = True
                    # A long history takes long to read. Each of its queries still has a timeout.
                    seconds = inf if lane is self._slow else ANSWER_SECONDS
                    # With part of the body unread, `receive` would fetch that and not a disconnect.
                    deadline.restart(seconds, receive if is_whole else None)
                    return await self._run(environ, lane, caller)
            except Rejected as rejection:
                reason: str = rejection.reason
            except UnreadableRequest:
                reason = "unreadable"
            except TimeoutError:
                if deadline.has_client_gone:
                    raise Disconnected from None
                reason = "stopping" if self._stops_at else "timeout" if has_arrived else "slow_client"
        return self._shedder.refuse(environ, reason)

    async def _run(self, environ: dict[str, Any], lane: Lane, caller: str) -> Answer:
        cancellation = Cancellation()
        handler = self._handler.answer_move if lane is self._moves else self._handle_without_delaying_moves
        try:
            answer = await self._pools[lane].run(lane, caller, partial(handler, environ, cancellation))
        except asyncio.CancelledError:
            # Only the API turns a cancellation into a problem. Probes and the admin run to their end.
            cancellation.is_requested = environ["PATH_INFO"].startswith(paths.API_PREFIX)
            raise
        self._callers.remember(environ, answer.player)
        return answer

    def _handle_without_delaying_moves(self, environ: dict[str, Any], cancellation: Cancellation) -> Answer:
        with short_switch_interval():
            return self._handler(environ, cancellation)

    def _lane_of(self, environ: dict[str, Any]) -> Lane:
        path, query = environ["PATH_INFO"], environ["QUERY_STRING"]
        if environ["REQUEST_METHOD"] == "POST" and paths.MOVES.fullmatch(path):
            return self._moves
        if paths.SLOW.fullmatch(path) or (query and "version" in parse_qs(query)):
            return self._slow
        return self._probes if path in paths.PROBES else self._others
