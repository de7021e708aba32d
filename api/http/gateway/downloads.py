"""Sends a long file. A thread makes each chunk once the client has taken the one before.

While the client reads, a download holds one chunk, and no thread, connection or transaction.
"""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from django.core import signals

from api.http.download import Download
from api.http.gateway.asgi import Receive, Send
from api.http.gateway.deadline import Deadline
from api.http.gateway.lanes import Lane, Rejected
from api.http.gateway.pool import Pool
from api.http.gateway.switching import short_switch_interval
from api.http.problems import INTERNAL
from events import availability
from games.engine.shapes import Refusal

log = logging.getLogger(__name__)

# For making a chunk, and for each write.
STALL_SECONDS = 120
LAST_LINE_SECONDS = 0.5
WRITE_BYTES = 64 * 1024
# The end of a chunk waits for the next one, so the file of a killed server stops in the middle of a line.
HELD_BYTES = 3

STOPPING = Refusal("unavailable", "The server is stopping.")
TOO_SLOW = Refusal("unavailable", "The server is too busy, or the file was not being read.")
NO_DATABASE = Refusal("unavailable", "The server can't reach its database.")


class Downloads:
    """All downloads take turns on one thread, so that many of them delay a move no more than one does."""

    def __init__(self) -> None:
        self._lane = Lane(1)
        self._pool = Pool("download", 1, [self._lane])

    async def send(self, download: Download, deadline: Deadline, receive: Receive, send: Send) -> None:
        """After a failure the body is left unfinished, so the server closes the connection."""
        body = _Body(send, lambda: deadline.restart(STALL_SECONDS, receive))
        try:
            async with deadline.timeout:
                deadline.restart(STALL_SECONDS, receive)
                while (chunk := await self._next_chunk(download)) is not None:
                    await body.write(chunk)
                await body.finish()
        except Exception as error:
            deadline.close()
            if not deadline.has_client_gone:
                await body.break_off(download.last_line(_reason(error, deadline)))

    async def _next_chunk(self, download: Download) -> bytes | None:
        while True:
            # A download that has begun keeps its place in a long queue.
            with suppress(Rejected):
                return await self._pool.run(self._lane, download.owner, partial(_make_chunk, download))
            await asyncio.sleep(0.1)


class _Body:
    def __init__(self, send: Send, on_progress: Callable[[], None]) -> None:
        self._send, self._on_progress = send, on_progress
        self._unsent = bytearray()

    async def write(self, chunk: bytes) -> None:
        self._unsent += chunk
        while len(self._unsent) > HELD_BYTES:
            await self._send_bytes(min(WRITE_BYTES, len(self._unsent) - HELD_BYTES))

    async def finish(self) -> None:
        await self._send({"type": "http.response.body", "body": bytes(self._unsent)})

    async def break_off(self, last_line: bytes) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(LAST_LINE_SECONDS):
                rest = bytes(self._unsent) + last_line
                await self._send({"type": "http.response.body", "body": rest, "more_body": True})

    async def _send_bytes(self, count: int) -> None:
        await self._send(
            {"type": "http.response.body", "body": bytes(self._unsent[:count]), "more_body": True}
        )
        del self._unsent[:count]
        self._on_progress()


def _make_chunk(download: Download) -> bytes | None:
    # As for a request, these signals replace a database connection that has failed.
    signals.request_started.send(sender=Download)
    try:
        with short_switch_interval():
            return next(download.chunks, None)
    finally:
        signals.request_finished.send(sender=Download)


def _reason(error: Exception, deadline: Deadline) -> Refusal:
    if isinstance(error, Refusal):
        return error
    if deadline.timeout.expired():
        return STOPPING if deadline.is_limited else TOO_SLOW
    if availability.is_outage(error):
        log.warning("A download ended because the database is unavailable.", exc_info=error)
        return NO_DATABASE
    log.error("A download failed.", exc_info=error)
    return INTERNAL
