"""What the ASGI side does with a request before Django sees it."""

import asyncio

import pytest

from api.http.gateway import app
from tests import contract


def problem(response):
    contract.check(response.request.method, str(response.url), response)
    return response.status_code, response.json()["code"]


def test_an_endless_body_is_refused_at_the_limit(call):
    async def endless():
        while True:
            yield b" " * 1000

    assert problem(call(lambda client: client.post("/players", content=endless()))) == (413, "too_large")


def test_a_body_in_chunks_is_read_whole(call):
    async def chunks():
        yield b'{"name"'
        yield b': "Ada"}'

    assert call(lambda client: client.post("/players", content=chunks())).json()["name"] == "Ada"


def test_a_body_that_stops_halfway_times_out(call, monkeypatch):
    async def half():
        yield b'{"name"'
        await asyncio.Event().wait()

    monkeypatch.setattr(app, "REQUEST_SECONDS", 0.01)
    response = call(lambda client: client.post("/players", content=half()))
    assert (problem(response), response.headers["Connection"]) == ((408, "request_timeout"), "close")


def test_an_unknown_host_is_refused(call):
    response = call(lambda client: client.get("/games", headers={"host": "elsewhere.example"}))
    assert problem(response) == (400, "invalid")


def test_headers_past_64_kib_are_refused(call):
    response = call(lambda client: client.get("/games", headers={"x-padding": "x" * 65_536}))
    assert problem(response) == (431, "headers_too_large")


@pytest.mark.parametrize(
    "content_type", ["a/b; c*=unknown'en'%41", "application/json; charset=hex", "a;" * 9000]
)
def test_an_unusual_content_type_gets_a_4xx_problem(call, content_type):
    response = call(
        lambda client: client.post("/players?a=%41", content="{}", headers={"content-type": content_type})
    )
    assert problem(response)[0] in (400, 415)
