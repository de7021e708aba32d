"""Downloads through the gateway, for a client that takes one write at a time."""

import asyncio
import json

import pytest
from django.core.signals import request_finished
from django.db import OperationalError

from api.exports import bulk
from api.http import download
from api.http.gateway import app, downloads
from api.matches import queries
from tests.api.http.conftest import Gate
from tests.api.test_bulk_exports import finished
from tests.client import PREFIX


class Reader:
    def __init__(self, client, player, path="/matches/export.ndjson"):
        self.writes, self.has_left, self.content = asyncio.Queue(), asyncio.Event(), b""
        self.is_complete, self.has_asked, self.is_reading = False, False, asyncio.Event()
        scope = {"method": "GET", "scheme": "http", "raw_path": (PREFIX + path).encode(), "query_string": b""}
        scope["headers"] = [(b"host", b"localhost"), (b"authorization", f"Bearer {player.token}".encode())]
        self.task = asyncio.create_task(client.gateway(scope, self.receive, self.send))

    async def receive(self):
        if self.has_asked:
            await self.has_left.wait()
            return {"type": "http.disconnect"}
        self.has_asked = True
        return {"type": "http.request", "body": b""}

    async def send(self, message):
        if "body" in message:
            self.writes.put_nowait(None)
            await self.is_reading.wait()
            self.content += message["body"]
            self.is_complete = not message.get("more_body")

    async def blocked(self):
        await self.writes.get()
        return self

    async def rest(self):
        self.is_reading.set()
        await self.task
        return [json.loads(line) for line in self.content.splitlines()]


@pytest.fixture
def exported(call, ada, bo, monkeypatch):
    """Ada has three finished matches, each a chunk of its own. This lists those that have been read."""
    monkeypatch.setattr(bulk, "CHUNK_BYTES", 1)
    for _ in range(3):
        finished(ada, bo)
    read, read_match = [], queries.read_match
    monkeypatch.setattr(queries, "read_match", lambda id: read.append(id) or read_match(id))
    return read


def test_a_blocked_reader_holds_no_thread_and_nothing_is_made_ahead(call, ada, bo, exported):
    async def scenario(client):
        slow = await Reader(client, ada).blocked()
        assert len(await Reader(client, bo).rest()) == 3
        assert len(exported) == 3 + 1
        assert len(await slow.rest()) == 3
        assert slow.is_complete

    call(scenario)


def test_a_download_stops_when_its_client_leaves_and_frees_its_place(
    call, ada, exported, settings, monkeypatch
):
    settings.THROTTLE = True
    monkeypatch.setattr(download, "MAX_PER_CALLER", 1)
    headers = {"Authorization": f"Bearer {ada.token}"}

    async def scenario(client):
        reader = await Reader(client, ada).blocked()
        assert (await client.get("/matches/export.csv", headers=headers)).json()["code"] == "throttled"
        reader.has_left.set()
        await reader.task
        assert len(exported) == 1
        answer = await client.get("/matches/export.csv", headers=headers)
        assert (answer.headers["X-Accel-Buffering"], len(answer.text.splitlines())) == ("no", 4)

    call(scenario)


def test_a_download_breaks_off_when_its_token_dies(call, ada, exported):
    async def scenario(client):
        reader = await Reader(client, ada).blocked()
        await client.delete("/players/me", headers={"Authorization": f"Bearer {ada.token}"})
        first, last = await reader.rest()
        assert "signature" in first
        assert (last["code"], last["match"], reader.is_complete) == ("unauthenticated", None, False)

    call(scenario)


def test_a_failure_is_the_last_line_and_the_answer_stays_unfinished(call, ada, exported, monkeypatch):
    def fail(id):
        raise OperationalError("the connection is closed")

    async def scenario(client):
        reader = await Reader(client, ada).blocked()
        monkeypatch.setattr(queries, "read_match", fail)
        _, last = await reader.rest()
        assert last["detail"].startswith("This file is incomplete.")
        assert not reader.is_complete

    call(scenario)


def test_between_chunks_the_file_ends_inside_a_line_until_the_server_stops(
    call, ada, exported, gate, monkeypatch
):
    monkeypatch.setattr(app, "STOP_SECONDS", 0)
    monkeypatch.setattr(downloads, "LAST_LINE_SECONDS", 600)

    async def scenario(client):
        reader = await Reader(client, ada).blocked()
        second_match = gate(bulk, "_lines_of")
        reader.is_reading.set()
        await second_match.reached()
        with pytest.raises(json.JSONDecodeError):
            json.loads(reader.content)
        client.gateway.stop()
        _, last = await reader.rest()
        assert (last["detail"], reader.is_complete) == (
            "This file is incomplete. The server is stopping.",
            False,
        )
        # The thread must be done with the database before the test's is cleared.
        done = Gate(lambda **_: None)
        done.open()
        request_finished.connect(done)
        second_match.open()
        await done.reached()
        request_finished.disconnect(done)

    call(scenario)
