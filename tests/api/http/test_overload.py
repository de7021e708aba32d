"""Which requests are served while threads are blocked. A gate simulates slow work."""

import asyncio
from threading import Event

import pytest
from django.core.signals import request_finished

from api.exports import views
from api.http.gateway import app, lanes, pool
from api.matches import presenter, queries
from api.matches.views import moves
from events import availability
from games import projections
from games.models import Match
from tests import contract
from tests.client import ok

FACT = {"type": "write_fact", "text": "Still quick."}


@pytest.fixture
def world(committing, ada, bo):
    return ada.begin("rainbow-world", bo, visibility="public")


def bearer(token):
    return {"authorization": f"Bearer {token}"}


def start(*requests):
    return [asyncio.create_task(request) for request in requests]


async def statuses(tasks):
    return sorted(response.status_code for response in await asyncio.gather(*tasks))


def test_a_probe_whose_client_has_gone_does_not_fail(call, gate, finished, caplog):
    async def scenario(client):
        slow = gate(availability, "is_writable")
        slow.function = lambda: Match.objects.exists() or True
        [probe] = start(client.get("http://localhost/readyz"))
        await slow.reached()
        probe.cancel()
        await asyncio.wait([probe])
        slow.open()
        await asyncio.to_thread(finished.wait)

    call(scenario)
    assert caplog.records == []


def test_a_player_holds_one_thread_for_reads_however_many_tokens_they_have(call, gate, world, ada, bo):
    tokens = [ok(ada.post("/players/me/tokens"))["token"] for _ in range(4)]

    async def scenario(client):
        for token in tokens:
            await client.get("/players/me", headers=bearer(token))
        slow = gate(presenter, "view_part")
        reads = start(*(client.get(world, headers=bearer(token)) for token in tokens))
        await slow.reached()
        other = await client.get("/players/me", headers=bearer(bo.token))
        slow.open()
        return other.status_code, await statuses(reads)

    assert call(scenario) == (200, [200] * 4)


def test_shares_count_as_their_address_and_never_as_their_maker(call, gate, world, ada):
    tokens = [ada.share(world).token for _ in range(4)]

    async def scenario(client):
        await client.get("/players/me", headers=bearer(ada.token))
        for token in tokens:
            await client.get(world, headers=bearer(token))
        slow = gate(presenter, "view_part")
        reads = start(*(client.get(world, headers=bearer(token)) for token in tokens))
        await slow.reached()
        own = await client.get("/players/me", headers=bearer(ada.token))
        slow.open()
        return own.status_code, await statuses(reads)

    assert call(scenario) == (200, [200] * 4)


def test_invented_tokens_count_as_their_address(call, gate, world):
    async def scenario(client):
        slow = gate(queries, "read_caller_and_match")
        invented = start(*(client.get(world, headers=bearer(n)) for n in range(5)))
        await slow.reached()
        other = await client.get("/games")
        slow.open()
        return other.status_code, await statuses(invented)

    assert call(scenario) == (200, [401] * 5)


def test_a_move_is_served_while_reads_use_all_their_threads(call, gate, world, ada, new_player):
    readers = [new_player(f"Reader {n}") for n in range(5)]

    async def scenario(client):
        for reader in readers:
            await client.get("/players/me", headers=bearer(reader.token))
        slow = gate(presenter, "view_part")
        reads = start(*(client.get(world, headers=bearer(reader.token)) for reader in readers))
        for _ in range(3):
            await slow.reached()
        headers = bearer(ada.token) | {"prefer": "return=minimal"}
        move = await client.post(f"{world}/moves", json=FACT, headers=headers)
        slow.open()
        return move.status_code, await statuses(reads)

    assert call(scenario) == (201, [200] * 5)


def test_anonymous_audits_do_not_delay_a_players_history(call, gate, world, ada):
    async def scenario(client):
        slow = gate(views.verifier, "verify")
        audits = start(*(client.get(f"{world}/audit") for _ in range(5)))
        await slow.reached()
        past = await client.get(f"{world}?%76ersion=2", headers=bearer(ada.token))
        slow.open()
        return past.status_code, await statuses(audits)

    assert call(scenario) == (200, [200] * 5)


def test_a_rejected_request_gets_a_503_that_a_page_of_another_origin_can_read(call, gate, world, monkeypatch):
    async def scenario(client):
        slow = gate(views.verifier, "verify")
        running = start(client.get(f"{world}/audit"))
        await slow.reached()
        monkeypatch.setattr(pool, "WAIT_SECONDS", 0)
        monkeypatch.setattr(lanes, "MAX_AHEAD", 0)
        refused = await client.get(f"{world}/audit", headers={"origin": "https://play.example.com"})
        slow.open()
        await statuses(running)
        return refused

    refused = call(scenario)
    contract.check("GET", str(refused.url), refused)
    assert (refused.status_code, refused.json()["code"]) == (503, "unavailable")
    assert (refused.headers["Retry-After"], refused.headers["Access-Control-Allow-Origin"]) == ("1", "*")
    assert refused.headers["X-Request-ID"]


def test_probes_are_answered_while_the_web_threads_are_blocked(call, gate, ada, bo):
    turns = [(ada.begin("rainbow-world", bo), bearer(player.token)) for player in (ada, bo) * 2]

    async def scenario(client):
        for _, headers in turns:
            await client.get("/players/me", headers=headers)
        slow = gate(moves, "make_move")
        held = []
        for path, headers in turns:
            held += start(client.post(f"{path}/moves", json=FACT, headers=headers))
            await slow.reached()
        probes = await statuses(client.get(f"http://localhost/{name}") for name in ("healthz", "readyz"))
        slow.open()
        return probes, await statuses(held)

    assert call(scenario) == ([200, 200], [201] * 4)


@pytest.fixture
def finished(call):
    """Set when a thread is done with a request."""
    done = Event()

    def on_finished(**_):
        done.set()

    request_finished.connect(on_finished)
    yield done
    request_finished.disconnect(on_finished)


def cards(player, path):
    return sum(
        event["command"] is not None and event["command"]["type"] == "write_fact"
        for event in player.events(path)
    )


@pytest.mark.parametrize(("owner", "name", "stored"), [(moves, "make_move", 0), (projections, "project", 1)])
def test_a_move_whose_client_has_gone_is_dropped_unless_it_has_begun_to_write(
    call, gate, finished, world, ada, owner, name, stored
):
    async def scenario(client):
        slow, messages, sent = gate(owner, name), asyncio.Queue(), []
        request = client.build_request("POST", f"{world}/moves", json=FACT, headers=bearer(ada.token))
        scope = {"method": "POST", "scheme": "http", "raw_path": request.url.raw_path, "query_string": b""}
        messages.put_nowait({"type": "http.request", "body": request.content})
        [serving] = start(client.gateway(scope | {"headers": request.headers.raw}, messages.get, sent.append))
        await slow.reached()
        messages.put_nowait({"type": "http.disconnect"})
        await serving
        finished.clear()
        slow.open()
        await asyncio.to_thread(finished.wait)
        return sent

    assert call(scenario) == []
    assert cards(ada, world) == stored


@pytest.mark.parametrize("cause", ["timeout", "stop"])
def test_an_abandoned_move_gets_503_and_is_not_stored_later(
    call, gate, finished, world, ada, monkeypatch, cause
):
    monkeypatch.setattr(app, "STOP_SECONDS", 0)

    async def scenario(client):
        slow = gate(moves, "make_move")
        finished.clear()
        if cause == "timeout":
            monkeypatch.setattr(app, "ANSWER_SECONDS", 1)
        [move] = start(client.post(f"{world}/moves", json=FACT, headers=bearer(ada.token)))
        if cause == "stop":
            await slow.reached()
            client.gateway.stop()
        answer = await move
        slow.open()
        await asyncio.to_thread(finished.wait)
        return answer

    answer = call(scenario)
    assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
    assert cards(ada, world) == 0
