"""Whole matches over HTTP, in which a real Celery worker makes every move that a person doesn't."""

import random

import pytest

from tests.system.processes import wait_for
from tests.system.servers import Deployment
from tests.system.services import Redis


@pytest.fixture(scope="module", params=["embedded", pytest.param("scaled", marks=pytest.mark.services)])
def server(request, tmp_path_factory):
    folder = tmp_path_factory.mktemp(request.param)
    if request.param == "embedded":
        with Deployment(folder) as site:
            yield site.serve()
    else:
        with Redis() as redis, Deployment(folder, request.getfixturevalue("postgres"), redis) as site:
            site.worker(wait=False)
            yield site.serve()


def movers(player, id):
    """Who moved in a match. The match must be finished and pass its audit."""
    assert player.match(id)["status"] == "finished"
    assert player.get(f"/matches/{id}/audit")["ok"]
    return {event["command"]["by"] for event in player.events(id) if event["command"]}


def test_a_person_finishes_rainboard_against_bots(server):
    ada = server.player()
    id = ada.begin("rainboard", bots=["normal", "easy"], seed="whole game")["id"]
    ada.play(id)
    assert movers(ada, id) >= {"player", "bot"}
    assert ada.match(id)["outcome"]["winners"]


def test_a_person_finishes_lords_of_color_against_two_automata(server):
    ada = server.player()
    match = ada.begin("lords-of-color", seed="whole game")
    assert [seat["kind"] for seat in match["seats"]] == ["human", "automaton", "automaton"]
    ada.play(match["id"])
    assert movers(ada, match["id"]) >= {"player", "automaton"}


def test_two_people_finish_lords_of_color_with_one_automaton(server):
    people = ada, bo = server.player("Ada"), server.player("Bo")
    id = ada.begin("lords-of-color", guests=[bo], seed="whole game")["id"]
    rng = random.Random(0)

    def needs_a_person():
        match = ada.match(id)
        return (match["status"] == "finished" or {0, 1} & set(match["waiting_for"])) and match

    while (match := wait_for(needs_a_person))["status"] == "active":
        people[min(match["waiting_for"])].move(id, rng)
    assert movers(ada, id) >= {"player", "automaton"}
