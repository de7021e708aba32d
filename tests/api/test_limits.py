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
    """Enables throttling, with empty counters and a clock that the test sets."""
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


def test_sign_ups_from_one_address_are_throttled_until_the_next_window(stranger, seconds):
    throttling.NEW_PLAYERS.limit = 2
    sign_up = partial(stranger.post, "/players", {"name": "Ada"})
    ok(sign_up()), ok(sign_up())
    seconds[0] += 100
    response = sign_up(x_forwarded_for="203.0.113.9")
    assert (refusal(response), response["Retry-After"]) == ((429, "throttled"), "500")
    seconds[0] += 500
    ok(sign_up())


def test_the_addresses_of_one_ipv6_network_count_as_one(stranger, seconds, settings):
    settings.TRUSTED_PROXIES, throttling.NEW_PLAYERS.limit = 1, 1
    addresses = ["2001:db8::1", "2001:db8::2", "2001:db8:0:1::1", "::ffff:192.0.2.1", "::ffff:192.0.2.2"]
    answers = [stranger.post("/players", {"name": "Ada"}, x_forwarded_for=each) for each in addresses]
    assert [answer.status_code for answer in answers] == [201, 429, 201, 201, 201]


def test_too_many_wrong_invite_codes_throttle_even_a_valid_code(ada, stranger):
    throttling.WRONG_CODES.limit = 2
    invite = f"/invites/{ok(ada.get(ada.open('rainboard')))['code']}"
    assert [stranger.get(route).status_code for route in [invite] * 3 + ["/invites/x"] * 3 + [invite]] == [
        *(200, 200, 200, 404, 404, 429, 429)
    ]


def test_writes_are_throttled_per_player(ada, bo):
    throttling.WRITES.limit = 1
    path = ada.open("rainboard")
    assert refusal(ada.post(f"{path}/resign")) == (429, "throttled")
    ok(ada.get(path))
    bo.open("rainboard")


def test_writes_are_not_throttled_when_throttling_is_off(ada, settings):
    throttling.WRITES.limit = 1
    path = ada.open("rainboard")
    settings.THROTTLE = False
    ok(ada.post(f"{path}/resign"))


@pytest.fixture
def forks(ada, bo):
    """The route that forks a finished match, and a body for it."""
    path = ada.begin("rainboard", bo)
    body = {"version": ok(ada.get(path))["version"]}
    ok(ada.post(f"{path}/resign"))
    return f"{path}/forks", body


def test_forks_are_throttled_per_player(ada, bo, forks):
    throttling.FORKS.limit = 1
    ok(ada.post(*forks))
    assert refusal(ada.post(*forks)) == (429, "throttled")
    ok(bo.post(*forks))


def test_a_rejected_fork_does_not_count_towards_the_rate(ada, forks):
    throttling.FORKS.limit = 1
    assert refusal(ada.post(forks[0], {"version": 999})) == (404, "not_found")
    ok(ada.post(*forks))


def test_a_retried_fork_is_not_throttled(ada, forks):
    throttling.FORKS.limit = 1
    first = ok(ada.post(*forks, key="first"))
    assert ok(ada.post(*forks, key="first"))["id"] == first["id"]


def test_a_fork_throttled_by_address_stores_nothing(ada, bo, forks):
    throttling.FORKS_BY_ADDRESS.limit = 1
    ok(ada.post(*forks))
    assert refusal(bo.post(*forks)) == (429, "throttled")
    assert len(ok(bo.get("/matches?mine=true"))["results"]) == 1


def test_repeated_joining_and_leaving_throttles_only_that_player(ada, bo, cy):
    path = ada.open("rainboard", visibility="public")
    for _ in range(throttling.JOINS.limit):
        ok(bo.post(f"{path}/join"))
        ok(bo.delete(f"{path}/seats/1"))
    for _ in range(throttling.JOINS_BY_MATCH.limit):
        assert refusal(bo.post(f"{path}/join")) == (429, "throttled")
    assert ok(cy.post(f"{path}/join"))["you"] == 1


def test_joins_are_throttled_per_lobby_and_a_repeated_join_counts_once(ada, bo, cy):
    throttling.JOINS_BY_MATCH.limit = 1
    path = ada.open("rainboard", visibility="public")
    for _ in range(2):
        ok(bo.post(f"{path}/join"))
    assert refusal(cy.post(f"{path}/join")) == (429, "throttled")
    ok(cy.post(f"{ada.open('rainboard', visibility='public')}/join"))


def test_the_limit_on_unfinished_matches_applies_to_creating_and_joining(ada, bo, monkeypatch):
    monkeypatch.setattr(lobby, "MAX_UNFINISHED", 2)
    first, _, theirs = ada.open("rainboard"), ada.open("rainboard"), bo.open("rainboard", visibility="public")
    assert refusal(ada.post("/matches", {"game": "rainboard"})) == (409, "too_many_matches")
    assert refusal(ada.post(f"{theirs}/join")) == (409, "too_many_matches")
    ok(ada.post(f"{first}/resign"))
    ok(ada.post(f"{theirs}/join"))


def test_concurrent_requests_create_at_most_three_matches_without_a_person(committing, ada):
    body = {"game": "rainboard", "play": False, "bots": ["easy", "easy"]}
    responses = at_once(*[partial(ada.post, "/matches", body)] * 6)
    assert sorted(response.status_code for response in responses) == [201] * 3 + [409] * 3
    ada.open("rainboard")


@pytest.mark.services
def test_processes_share_their_counts_through_redis(settings, monkeypatch):
    monkeypatch.setattr(throttling.sender, "send", lambda job: job())
    monkeypatch.setattr("events.bus.redis.TIMEOUT_SECONDS", 60)
    here, there = throttling.Rate("requests", 2, 60), throttling.Rate("requests", 2, 60)
    with Redis() as redis:
        settings.REDIS_URL = redis.url
        here.spend("ada")
        there.spend("ada")
    there.check("bo")
    with pytest.raises(throttling.Throttled):
        there.check("ada")
