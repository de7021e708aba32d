"""What is signed, and when."""

import json
import re
from hashlib import sha256
from unittest.mock import Mock
from uuid import uuid4

import pytest
import rfc8785
from django.db import OperationalError, connection

from api.streams.match import StreamCursor, next_batches
from events.models import StoredEvent
from events.signatures import Signer
from games import projections
from games.engine.referee import Ruling
from games.services import playing
from tests import contract
from tests.api.takebacks import tables as takebacks
from tests.client import PREFIX, ok, refusal
from tests.keys.jose import head_at, head_of, verified
from tests.service import id_of
from tests.sse import frames

FACT = {"type": "write_fact", "text": "Salt is money."}
MINIMAL = {"prefer": "return=minimal"}
each_answer = pytest.mark.parametrize("headers", [{}, MINIMAL], ids=["full", "minimal"])


@pytest.fixture
def jwks(stranger):
    return ok(stranger.get("/keys"))


@pytest.fixture
def world(ada, bo):
    return ada.begin("rainbow-world", bo)


def write_fact(player, path, **headers):
    return player.post(f"{path}/moves", FACT, **headers)


@pytest.fixture
def signed(monkeypatch):
    """For each head that is signed from now on, whether its event was committed by then."""
    found, sign_head = [], Signer.sign_head

    def spy(self, match, version, head):
        stored = StoredEvent.objects.filter(match=match, version=version).exists()
        found.append(stored and not connection.in_atomic_block)
        return sign_head(self, match, version, head)

    monkeypatch.setattr(Signer, "sign_head", spy)
    return found


def test_a_match_at_an_earlier_version_has_the_signed_head_of_that_time(ada, bo, world, jwks):
    ok(write_fact(ada, world))
    events = bo.events(world)
    for event in events:
        match = ok(bo.get(f"{world}?version={event['version']}"))
        assert verified(match["signed_head"], jwks) == head_of(match) == head_at(events[match["version"] - 1])


@each_answer
def test_a_move_and_its_late_retry_get_the_head_after_that_move(committing, ada, bo, world, jwks, headers):
    first = ok(write_fact(ada, world, key="k", **headers))
    assert verified(first["signed_head"], jwks) == head_at(first["events"][-1])
    later = ok(write_fact(bo, world))
    retry = ok(write_fact(ada, world, key="k", **headers))
    assert retry["signed_head"] == first["signed_head"]
    assert headers or retry["match"]["signed_head"] == later["signed_head"]


@each_answer
def test_a_move_is_signed_once(ada, world, signed, headers):
    ok(write_fact(ada, world, **headers))
    assert len(signed) == 1


@each_answer
def test_a_move_that_causes_no_event_gets_the_unchanged_head(ada, world, monkeypatch, headers):
    before = ok(ada.get(world))
    monkeypatch.setattr(playing, "decide_now", lambda game, table, _: Ruling([], table))
    assert ok(write_fact(ada, world, **headers))["signed_head"] == before["signed_head"]


def test_an_exports_signature_covers_the_whole_file(ada, bo, world, jwks):
    ok(ada.move(world, "write_fact", text='Zoë\'s "🌈" \\ </b>'))
    export = ok(bo.get(f"{world}/export"))
    claims = verified(export.pop("signature"), jwks, "tabletop-export")
    assert claims == head_at(export["events"][-1]) | {"digest": sha256(rfc8785.dumps(export)).hexdigest()}


def test_a_move_that_is_rolled_back_signs_nothing(committing, ada, world, signed, monkeypatch):
    monkeypatch.setattr(projections, "project", Mock(side_effect=OperationalError))
    assert refusal(write_fact(ada, world))[0] == 503
    assert signed == []


def test_a_stream_signs_only_what_is_committed(committing, ada, jwks, signed):
    path = ada.open("rainboard", visibility="public")
    signed.clear()
    (batch,) = next_batches(id_of(path), (StreamCursor(None, 0, False),))
    *_, event, match = frames([batch.frames])
    assert (verified(match.data["signed_head"], jwks), signed) == (head_at(event.data), [True])


def operations_that_answer_with_a_match():
    return {
        operation["operationId"]
        for methods in contract.document()["paths"].values()
        for operation in methods.values()
        if re.search(r'/schemas/(Match|MoveResult)"', json.dumps(operation["responses"]))
    }


def test_every_route_signs_only_what_is_committed_and_so_does_its_retry(
    committing, ada, bo, cy, clock, jwks, signed
):
    called = set()

    def call(player, method, path, body=None):
        key = str(uuid4())
        for _ in ("first", "retry"):
            answer = ok(player.request(method, path, body, key))
            match = answer.get("match", answer)
            assert verified(match["signed_head"], jwks) == head_of(match)
        called.add(contract.operation_for(method, PREFIX + path)["operationId"])
        return match

    lobby = call(ada, "POST", "/matches", {"game": "rainboard", "visibility": "public"})
    path = f"/matches/{lobby['id']}"
    call(bo, "POST", "/matches/join", {"code": lobby["code"]})
    call(cy, "POST", f"{path}/join")
    call(ada, "POST", f"{path}/bots", {"level": "easy"})
    call(ada, "DELETE", f"{path}/seats/3")
    call(ada, "POST", f"{path}/hand-over", {"seat": 1})
    clock.advance(30 * 86400 - 1)
    call(cy, "POST", f"{path}/claim")

    path, mover, other = takebacks.begin(ada, bo)
    takebacks.move(mover, path)
    call(mover, "POST", f"{path}/takeback")
    call(other, "DELETE", f"{path}/takeback")

    path = ada.open("rainbow-world", bo)
    call(ada, "POST", f"{path}/start")
    call(ada, "PATCH", path, {"title": "Saltland"})
    version = call(ada, "POST", f"{path}/moves", FACT)["version"]
    call(ada, "POST", f"{path}/redactions", {"version": version})
    for player in (bo, ada):
        if call(player, "GET", path)["status"] == "active":
            call(player, "POST", f"{path}/resign")
    call(ada, "POST", f"{path}/rematch")
    call(ada, "POST", f"{path}/forks", {"version": version})
    assert operations_that_answer_with_a_match() - called == {"stream_match"}
    assert set(signed) == {True}
