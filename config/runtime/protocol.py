"""uvicorn's h11 protocol, with a deadline for each request to arrive and problems for its refusals.

h11 rather than httptools, which has no limit on headers and drops the body of a request that has `Upgrade`.
"""

import asyncio
import sys
from typing import Any

import h11
from uvicorn.protocols.http.h11_impl import H11Protocol

from api import problems
from api.http import limits
from games.engine.shapes import Refusal

# Closing a socket that has unread input resets it, which can destroy the answer on its way.
LINGER_SECONDS = 2
MALFORMED = Refusal("malformed", "The request is not valid HTTP/1.1.")


class Protocol(H11Protocol):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        super().__init__(*arguments, **options)
        self.conn = h11.Connection(h11.SERVER, limits.MAX_HEAD_BYTES)
        self.request_timer: asyncio.TimerHandle | None = None
        self.is_refused = False

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.time_request(True)

    def connection_lost(self, exc: Exception | None) -> None:
        self.time_request(False)
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if not self.is_refused:
            super().data_received(data)

    def handle_events(self) -> None:
        super().handle_events()
        if self.conn.their_state is h11.IDLE:
            # Between requests, uvicorn's keep-alive timer applies until the next one begins.
            self.time_request(bool(self.conn.trailing_data[0]) or self.timeout_keep_alive_task is None)
        else:
            self.time_request(self.conn.their_state is h11.SEND_BODY)

    def time_request(self, is_arriving: bool) -> None:
        """More data doesn't restart the timer, so a client can't hold on by sending a byte now and then."""
        if is_arriving and not self.request_timer:
            self.request_timer = self.loop.call_later(
                limits.REQUEST_SECONDS, self.refuse, limits.REQUEST_TIMEOUT
            )
        elif self.request_timer and not is_arriving:
            self.request_timer.cancel()
            self.request_timer = None

    def send_400_response(self, msg: str) -> None:
        """uvicorn calls this while it handles h11's exception."""
        is_too_large = getattr(sys.exception(), "error_status_hint", None) == 431
        self.refuse(limits.HEADERS_TOO_LARGE if is_too_large else MALFORMED)

    def refuse(self, refusal: Refusal) -> None:
        if self.transport.is_closing():
            return
        self.is_refused = True
        state = self.conn.our_state
        if state in (h11.IDLE, h11.SEND_RESPONSE):
            self.transport.write(_serialized(refusal))
        if state is h11.IDLE and self.transport.can_write_eof():
            self.transport.write_eof()
            self.loop.call_later(LINGER_SECONDS, self.transport.close)
        else:
            self.transport.close()


def _serialized(refusal: Refusal) -> bytes:
    response = problems.problem(refusal)
    response["Connection"], response["Content-Length"] = "close", len(response.content)
    return f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n".encode() + response.serialize()
