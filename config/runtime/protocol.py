"""uvicorn's httptools protocol, with the limits that it lacks, and without losing the body of an `Upgrade`.

uvicorn's h11 protocol needs fewer fixes, but parses so slowly that an overloaded server would spend most
of its time on the requests that it refuses.
"""

import asyncio

import httptools
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from api.http import problems
from api.http.gateway import limits
from games.engine.shapes import Refusal

MAX_PIPELINED = 100
# Closing a socket that has unread input resets it, which can destroy the answer on its way.
LINGER_SECONDS = 2
MALFORMED = Refusal("malformed", "The request is not valid HTTP/1.1.")


class Protocol(HttpToolsProtocol):
    is_arriving = is_in_body = is_refused = False
    # Bytes received since the parser last finished a head or passed on body data. It keeps them in memory.
    pending_bytes = 0
    request_timer: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.start_request_timer()

    def connection_lost(self, exc: Exception | None) -> None:
        self.cancel_request_timer()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        if self.is_refused:
            return
        self.pending_bytes += len(data)
        try:
            self.parse(data)
        except httptools.HttpParserError:
            self.refuse(MALFORMED)
        if self.pending_bytes > limits.MAX_HEAD_BYTES:
            self.refuse(limits.HEADERS_TOO_LARGE)
        elif len(self.pipeline) > MAX_PIPELINED:
            self.transport.close()
        elif self.is_arriving:
            self.start_request_timer()

    def parse(self, data: bytes) -> None:
        """The parser treats all data after an `Upgrade` as another protocol, so parse again without it."""
        while data:
            try:
                self.parser.feed_data(data)
                return
            except httptools.HttpParserUpgrade as upgrade:
                if self.parser.get_method() == b"CONNECT":
                    raise httptools.HttpParserError("This server is not a proxy.") from None
                data = self.head_without_upgrade() + data[upgrade.args[0] :]
                self.parser = httptools.HttpRequestParser(self)

    def head_without_upgrade(self) -> bytes:
        line = b"%b %b HTTP/%b" % (
            self.parser.get_method(),
            self.url,
            self.parser.get_http_version().encode(),
        )
        fields = (b"%b: %b" % field for field in self.headers if field[0] != b"upgrade")
        return b"\r\n".join([line, *fields, b"", b""])

    def on_message_begin(self) -> None:
        self.is_arriving = True
        self.cancel_keep_alive_timer()
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self.pending_bytes = 0
        if not self.parser.should_upgrade():
            # The answer to an earlier request may have started it since this one began.
            self.cancel_keep_alive_timer()
            super().on_headers_complete()
            self.is_in_body = True

    def on_body(self, body: bytes) -> None:
        self.pending_bytes = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if self.is_in_body:
            self.is_arriving = self.is_in_body = False
            self.pending_bytes = 0
            self.cancel_request_timer()
            super().on_message_complete()

    def start_request_timer(self) -> None:
        """More data doesn't restart it, so a client can't keep a connection by sending single bytes."""
        if not self.request_timer:
            self.request_timer = self.loop.call_later(
                limits.REQUEST_SECONDS, self.refuse, limits.REQUEST_TIMEOUT
            )

    def cancel_request_timer(self) -> None:
        if self.request_timer:
            self.request_timer.cancel()
            self.request_timer = None

    def cancel_keep_alive_timer(self) -> None:
        if self.timeout_keep_alive_task:
            self.timeout_keep_alive_task.cancel()
            self.timeout_keep_alive_task = None

    def refuse(self, refusal: Refusal) -> None:
        """End the connection, with a problem unless that would interrupt another answer."""
        if self.is_refused or self.transport.is_closing():
            return
        self.is_refused = True
        if self.is_in_body:
            if not (self.cycle.response_started or self.pipeline):
                self.transport.write(_serialized(refusal))
            self.transport.close()
        elif self.cycle and not self.cycle.response_complete:
            self.cycle.keep_alive = False
        else:
            self.transport.write(_serialized(refusal))
            if self.transport.can_write_eof():
                self.transport.write_eof()
            self.loop.call_later(LINGER_SECONDS, self.transport.close)


def _serialized(refusal: Refusal) -> bytes:
    response = problems.problem(refusal)
    response["Connection"], response["Content-Length"] = "close", len(response.content)
    return f"HTTP/1.1 {response.status_code} {response.reason_phrase}\r\n".encode() + response.serialize()
