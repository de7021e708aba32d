from functools import partial
from types import SimpleNamespace

import pytest

from api.http import throttling
from games.services import lobby
from tests.client import ok, refusal
from tests.service import at_once
from tests.system.services import Redis


@pytest.fixture(autouse=True)
def seconds(settings, monkeypatch):
    """Turns the limits on, with nothing counted yet and a clock that the test sets."""
    settings.THROTTLE = True
    now = [6000]
    monkeypatch.setattr(throttling, "time", SimpleNamespace(time=lambda: now[0]))
    for name in (
        "NEW_PLAYERS",
        "WRONG_CODES",
        "WRITES",
        "FORKS",
        "FORKS_BY_ADDRESS",
        "JOINS",
        "JOINS_BY_MATCH",
    ):
        real = getattr(throttling, name)
        monkeypatch.setattr(throttling, name, throttling.Rate(real.what, real.limit, real.seconds))
    return now


def test_new_players_from_one_address_wait_for_the_next_window(stranger, seconds):
    throttling.NEW_PLAYERS.limit = 2
    sign_up = partial(stranger.post, "/players", {"name": "Ada"})
    ok(sign_up()), ok(sign_up())
    seconds[0] += 100
    response = sign_up(x_forwarded_for="203.0.113.9")
    assert (refusal(response), response["Retry-After"]) == ((429, "throttled"), "500")
    seconds[0] += 500
    ok(sign_up())


def test_only_wrong_codes_count_and_then_even_the_right_one_waits(ada, stranger):
    throttling.WRONG_CODES.limit = 2
    invite = f"/invites/{ok(ada.get(ada.open('rainboard')))['code']}"
    assert [stranger.get(route).status_code for route in [invite] * 3 + ["/invites/x"] * 3 + [invite]] == [
        *(200, 200, 200, 404, 404, 429, 429)
    ]


def test_writes_are_counted_for_each_player_unless_throttling_is_off(ada, bo, settings):
    throttling.WRITES.limit = 1
    path = ada.open("rainboard")
    assert refusal(ada.post(f"{path}/resign")) == (429, "throttled")
    ok(ada.get(path))
    bo.open("rainboard")
    settings.THROTTLE = False
    ok(ada.post(f"{path}/resign"))


@pytest.fixture
def forks(ada, bo):
    """The route that forks a finished match, and a body for it."""
    path = ada.begin("rainboard", bo)
    body = {"version": ok(ada.get(path))["version"]}
    ok(ada.post(f"{path}/resign"))
    return f"{path}/forks", body


def test_a_players_forks_have_a_rate_which_neither_a_refusal_nor_a_retry_counts_against(ada, bo, forks):
    throttling.FORKS.limit = 1
    assert refusal(ada.post(forks[0], {"version": 999})) == (404, "not_found")
    first = ok(ada.post(*forks, key="first"))
    assert refusal(ada.post(*forks)) == (429, "throttled")
    assert ok(ada.post(*forks, key="first"))["id"] == first["id"]
    ok(bo.post(*forks))


def test_a_fork_past_the_rate_of_its_address_stores_nothing(ada, bo, forks):
    throttling.FORKS_BY_ADDRESS.limit = 1
    ok(ada.post(*forks))
    assert refusal(bo.post(*forks)) == (429, "throttled")
    assert len(ok(bo.get("/matches?mine=true"))["results"]) == 1


def test_one_who_keeps_joining_and_leaving_is_stopped_and_keeps_nobody_else_out(ada, bo, cy):
    path = ada.open("rainboard", visibility="public")
    for _ in range(throttling.JOINS.limit):
        ok(bo.post(f"{path}/join"))
        ok(bo.delete(f"{path}/seats/1"))
    for _ in range(throttling.JOINS_BY_MATCH.limit):
        assert refusal(bo.post(f"{path}/join")) == (429, "throttled")
    assert ok(cy.post(f"{path}/join"))["you"] == 1


def test_joins_to_one_lobby_have_a_rate_which_joining_twice_does_not_count_against(ada, bo, cy):
    throttling.JOINS_BY_MATCH.limit = 1
    path = ada.open("rainboard", visibility="public")
    for _ in range(2):
        ok(bo.post(f"{path}/join"))
    assert refusal(cy.post(f"{path}/join")) == (429, "throttled")
    ok(cy.post(f"{ada.open('rainboard', visibility='public')}/join"))


def test_unfinished_matches_have_a_limit_that_joining_counts_against(ada, bo, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_UNFINISHED", 2)
    first, _, theirs = ada.open("rainboard"), ada.open("rainboard"), bo.open("rainboard", visibility="public")
    assert refusal(ada.post("/matches", {"game": "rainboard"})) == (409, "too_many_matches")
    assert refusal(ada.post(f"{theirs}/join")) == (409, "too_many_matches")
    ok(ada.post(f"{first}/resign"))
    ok(ada.post(f"{theirs}/join"))


def test_three_matches_without_a_person_is_the_limit_even_when_asked_at_once(committing, ada):
    responses = at_once(*[partial(ada.post, "/matches", {"game": "rainboard", "play": False})] * 6)
    assert sorted(response.status_code for response in responses) == [201] * 3 + [409] * 3
    ada.open("rainboard")


@pytest.mark.services
def test_processes_share_their_counts_through_redis(settings, monkeypatch):
    monkeypatch.setattr(throttling.courier, "send", lambda job: job())
    monkeypatch.setattr("events.bus.redis.TIMEOUT_SECONDS", 60)
    here, there = throttling.Rate("knocks", 2, 60), throttling.Rate("knocks", 2, 60)
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        here.spend("ada")
        there.spend("ada")
    there.check("bo")
    with pytest.raises(throttling.Throttled):
        there.check("ada")
