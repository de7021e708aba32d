"""The connection to one reader: frames, pings and closing."""

import asyncio
from collections.abc import Callable, Coroutine, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, Literal
from weakref import WeakSet

from api.http.gateway.asgi import Receive, Send
from api.http.operation import encode
from api.http.schemas import Empty
from api.streams.compression import GzipSender
from api.streams.schemas import GoneFrame

PING_SECONDS = 10.0
STALL_SECONDS = 30.0

# For each open connection, the future that closes it. An `asyncio.Event` takes several times the memory.
_open: set[asyncio.Future[None]] = set()
_stopping: WeakSet[asyncio.AbstractEventLoop] = WeakSet()


def frame(event: str, data: Mapping[str, object], id: int | None = None) -> bytes:
    """JSON escapes line breaks, so no player's text can end a frame."""
    position = b"" if id is None else b"id: %d\n" % id
    return b"event: %b\n%bdata: %b\n\n" % (event.encode(), position, encode(data))


def gone(reason: Literal["removed", "unauthenticated"], match: str | None = None) -> bytes:
    return frame("gone", GoneFrame(match=match, reason=reason))


PING = frame("ping", Empty())


def close_all() -> None:
    """End every stream, and any that is still being opened. Call it on the server's event loop."""
    _stopping.add(asyncio.get_running_loop())
    for closed in _open:
        _close(closed)


def _close(closed: asyncio.Future[None], _: object = None) -> None:
    if not closed.done():
        closed.set_result(None)


class SSEConnection:
    def __init__(self, receive: Receive, send: Send, is_gzipped: bool = False) -> None:
        self._receive, self._send = receive, GzipSender(send) if is_gzipped else send
        self._stalled = False

    async def write(self, frames: bytes) -> None:
        """Waits while the reader is behind, so that no frames are buffered for it."""
        if frames:
            await self._send_body(frames, more=True)

    async def serve(self, writer: Callable[["SSEConnection"], Coroutine[Any, Any, None]]) -> None:
        """Run the writer until it returns, the reader disconnects or stalls, or the server stops."""
        if asyncio.get_running_loop() not in _stopping:
            await self._run(asyncio.create_task(writer(self)), asyncio.create_task(self._keep_alive()))
        if not self._stalled:
            with suppress(TimeoutError):
                await self._send_body(b"", more=False)

    async def _run(self, *tasks: asyncio.Task[None]) -> None:
        closed: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        _open.add(closed)
        close = partial(_close, closed)
        for task in tasks:
            task.add_done_callback(close)
        try:
            await closed
        finally:
            _open.discard(closed)
            for task in tasks:
                task.cancel()
        for outcome in await asyncio.gather(*tasks, return_exceptions=True):
            if isinstance(outcome, Exception) and not self._stalled:
                raise outcome

    async def _keep_alive(self) -> None:
        while True:
            try:
                async with asyncio.timeout(PING_SECONDS):
                    if (await self._receive())["type"] == "http.disconnect":
                        return
            except TimeoutError:
                await self.write(PING)

    async def _send_body(self, body: bytes, more: bool) -> None:
        try:
            async with asyncio.timeout(STALL_SECONDS):
                await self._send({"type": "http.response.body", "body": body, "more_body": more})
        except TimeoutError:
            self._stalled = True
            raise
