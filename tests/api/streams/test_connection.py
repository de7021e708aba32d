import asyncio

import pytest

from api.streams import close_all
from api.streams import connection as sse
from api.streams.connection import SSEConnection

LAST = {"type": "http.response.body", "body": b"", "more_body": False}


async def never(*_):
    await asyncio.Event().wait()


def test_a_stalled_reader_is_disconnected_and_nothing_is_buffered(monkeypatch):
    monkeypatch.setattr(sse, "STALL_SECONDS", 0.01)
    written = []

    async def flood(connection):
        while True:
            written.append(b"frame")
            await connection.write(written[-1])

    asyncio.run(SSEConnection(never, never).serve(flood))
    assert written == [b"frame"]


def test_a_stream_that_opens_while_the_server_stops_ends_at_once():
    sent = []

    async def send(message):
        sent.append(message)

    async def open_late():
        close_all()
        await SSEConnection(never, send).serve(never)

    asyncio.run(open_late())
    assert sent == [LAST]


def test_an_error_in_a_stream_is_raised():
    async def broken(_):
        raise KeyError

    with pytest.raises(KeyError):
        asyncio.run(SSEConnection(never, never).serve(broken))
