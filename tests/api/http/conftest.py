import asyncio
import threading

import httpx
import pytest
from django.core.signals import request_finished
from django.db import connection

from api.http.gateway import app, pool
from tests.client import PREFIX


@pytest.fixture
def call(committing, monkeypatch):
    """Runs a coroutine with a client of a gateway. Nothing times out unless the test says so."""
    monkeypatch.setattr(pool, "WAIT_SECONDS", 600)
    monkeypatch.setattr(app, "ANSWER_SECONDS", 600)
    application = app.Gateway()

    async def run(scenario):
        transport = httpx.ASGITransport(application)
        async with httpx.AsyncClient(transport=transport, base_url=f"http://localhost{PREFIX}") as client:
            client.gateway = application
            return await scenario(client)

    def close(**_):
        connection.close()

    request_finished.connect(close)
    yield lambda scenario: asyncio.run(run(scenario))
    request_finished.disconnect(close)


class Gate:
    """Blocks every call of a function until it is opened."""

    def __init__(self, function):
        self.function, self.arrivals, self.is_open = function, threading.Semaphore(0), threading.Event()

    def __call__(self, *arguments, **options):
        self.arrivals.release()
        self.is_open.wait()
        return self.function(*arguments, **options)

    async def reached(self):
        # pytest's own timeout can't end a thread, so the run would hang.
        assert await asyncio.to_thread(self.arrivals.acquire, timeout=120), "Nothing called the function."

    def open(self):
        self.is_open.set()


@pytest.fixture
def gate(monkeypatch):
    gates = []

    def put_before(owner, name):
        gates.append(Gate(getattr(owner, name)))
        monkeypatch.setattr(owner, name, gates[-1])
        return gates[-1]

    yield put_before
    for each in gates:
        each.open()
