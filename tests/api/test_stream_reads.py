"""What a stream reads, in process, where the order of events can be forced and queries can be counted."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection, connections
from django.test.utils import CaptureQueriesContext

from api.http.caller import Caller
from api.models import Player, Token
from api.streams import hub, match, reads
from api.streams.match import StreamCursor, next_batches
from api.streams.poll import Watched, poll_versions
from tests.client import ok
from tests.service import id_of
from tests.sse import events_in, frames


def caller(player):
    token = Token.objects.get(player=player.id)
    return Caller(token.id, player.id, token.player.name, token.player.is_staff)


@pytest.fixture
def one_reader(committing, monkeypatch):
    """Streams read on a thread whose connection the test can close, and only notices wake them."""
    monkeypatch.setattr(hub, "POLL_SECONDS", 100_000)
    with ThreadPoolExecutor(1) as thread:
        monkeypatch.setattr(reads, "_threads", thread)
        yield
        thread.submit(connections.close_all).result()


def test_commits_before_and_during_the_first_read_are_not_missed(one_reader, ada, bo, monkeypatch):
    path = ada.begin("rainbow-world", bo)
    present = ok(ada.get(path))["version"]
    response = ada.get(f"{path}/stream")
    ok(ada.move(path, "write_fact", text="Written before the stream subscribes."))
    resigning, sent = [bo], []

    def read_then_commit(*request):
        batches = next_batches(*request)
        if resigning:
            ok(resigning.pop().post(f"{path}/resign"))
        return batches

    async def send(message):
        sent.append(message["body"])

    monkeypatch.setattr(match, "next_batches", read_then_commit)
    asyncio.run(response.follow(asyncio.Event().wait, send))
    assert events_in(frames(sent)) == ada.events(path)[present:]


def test_many_readers_cost_as_many_queries_as_one(ada, bo, new_player):
    path = ada.begin("rainbow-world", bo, visibility="public")
    ok(ada.move(path, "write_fact", text="A river runs uphill."))
    readers = [StreamCursor(caller(new_player(f"Guest {n}")), 0, False) for n in range(20)] + [
        StreamCursor(None, 0, False)
    ]
    counts = []
    for cursors in (readers[:1], readers):
        with CaptureQueriesContext(connection) as queries:
            batches = next_batches(id_of(path), cursors)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    assert len({batch.frames for batch in batches}) == 1


def test_a_reader_who_is_no_longer_staff_loses_a_private_match(ada, bo):
    path = ada.open("rainbow-world")
    Player.objects.filter(id=bo.id).update(is_staff=True)
    (first,) = next_batches(id_of(path), [StreamCursor(caller(bo), 0, False)])
    assert events_in(frames([first.frames])) == bo.events(path)
    Player.objects.filter(id=bo.id).update(is_staff=False)
    (last,) = next_batches(id_of(path), [first.cursor])
    assert ([frame.event for frame in frames([last.frames])], last.cursor) == (["gone"], None)


def test_a_poll_is_four_queries(ada, bo, django_assert_num_queries):
    paths = [ada.begin("rainbow-world", bo), ada.open("rainboard")]
    ok(ada.post(f"{paths[0]}/messages", {"text": "Hello"}))
    versions = {id_of(path): ok(ada.get(path))["version"] for path in paths}
    first, token = id_of(paths[0]), caller(ada).token
    with django_assert_num_queries(4):
        poll = poll_versions(Watched(set(versions), {ada.id, bo.id}, {token, ada.id}))
    assert poll == (
        versions,
        {first: 1},
        {ada.id: versions, bo.id: {first: versions[first]}},
        {token: False},
        {},
        {},
        {},
    )
