"""What the ASGI side does before Django sees a request."""

import asyncio
from threading import Event

import httpx
import pytest
from django.core.signals import request_finished
from django.db import connection

from api import gateway
from games import selectors
from tests.client import PREFIX


@pytest.fixture
def call(committing):
    """Runs a coroutine with a client of a gateway, and then closes the connections of its threads."""
    application = gateway.Gateway()

    async def run(talk):
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url=f"http://localhost{PREFIX}") as client:
            return await talk(client)

    def close(**_):
        connection.close()

    request_finished.connect(close)
    yield lambda talk: asyncio.run(run(talk))
    request_finished.disconnect(close)


def test_a_body_without_end_is_refused_at_the_limit(call):
    async def endless():
        while True:
            yield b" " * 1000

    response = call(lambda client: client.post("/players", content=endless()))
    assert (response.status_code, response.json()["code"]) == (413, "too_large")


def test_a_body_in_chunks_is_read_whole(call):
    async def chunks():
        yield b'{"name"'
        yield b': "Ada"}'

    assert call(lambda client: client.post("/players", content=chunks())).json()["name"] == "Ada"


def test_an_unknown_host_is_refused(call):
    response = call(lambda client: client.get("/games", headers={"host": "elsewhere.example"}))
    assert (response.status_code, response.json()["code"]) == (400, "invalid")


def test_reads_of_whole_logs_queue_apart_from_moves_and_are_refused_past_a_limit(call, ada, bo, monkeypatch):
    path = ada.begin("rainbow-world", bo)
    may_finish, table_at = Event(), selectors.table_at
    monkeypatch.setattr(selectors, "table_at", lambda *given: may_finish.wait() and table_at(*given))
    monkeypatch.setattr(gateway, "MOST_WHOLE_LOG_READS_WAITING", 8)

    async def talk(client):
        client.headers["authorization"] = f"Bearer {ada.token}"
        reads = [asyncio.create_task(client.get(f"{path}?%76ersion=2")) for _ in range(9)]
        try:
            refused = await next(asyncio.as_completed(reads))
            move = await client.post(f"{path}/moves", json={"type": "write_fact", "text": "Still quick."})
        finally:
            may_finish.set()
        return refused, move, await asyncio.gather(*reads)

    refused, move, reads = call(talk)
    assert (refused.status_code, move.status_code) == (503, 201)
    assert sorted(read.status_code for read in reads) == [200] * 8 + [503]
