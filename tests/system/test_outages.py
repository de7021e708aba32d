"""Redis, PostgreSQL, workers and web processes failing under a running match."""

import random

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.system.processes import PATIENCE, ended, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres

pytestmark = pytest.mark.services

METRICS_TOKEN = "a token for the scraper"


def leave_to_the_bots(player, seed):
    """A match that waits for a bot, provided that no worker can hear of it."""
    match, rng = player.begin("rainboard", bots=["easy"], seed=seed), random.Random(0)
    while match["you"] in match["waiting_for"]:
        match = player.move(match["id"], rng)["match"]
    return match


def wait_for_a_step(player, match):
    wait_for(lambda: player.match(match["id"])["version"] > match["version"], "a bot to move")


def queued(redis, queue):
    with redis.client() as client:
        return client.llen(queue)


def scrape(server):
    text = server.http.get("/metrics", headers={"Authorization": f"Bearer {METRICS_TOKEN}"}).text
    samples = [sample for family in text_string_to_metric_families(text) for sample in family.samples]
    return {sample.name: sample.value for sample in samples if not sample.labels}


def test_the_sweep_makes_up_for_a_wake_up_that_was_flushed(scaled, redis):
    ada = scaled.serve().player()
    match = leave_to_the_bots(ada, "flushed")
    wait_for(lambda: queued(redis, "people"), "the wake-up")
    redis.flush()
    scaled.worker()
    wait_for_a_step(ada, match)


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
def test_moves_succeed_without_redis_and_bots_go_on_when_it_returns(scaled, redis, fail, recover):
    worker, server = scaled.worker(wait=False), scaled.serve(TABLETOP_THROTTLE="on")
    ada = server.player()
    ada.play(ada.begin("rainboard", bots=["easy"], seed="before")["id"], moves=6)

    getattr(redis, fail)()
    bo = server.player("Bo")
    people = bo.begin("rainboard", guests=[ada], seed="meanwhile")
    for _ in range(10):
        people = [bo, ada][people["waiting_for"][0]].move(people["id"], random.Random(0))["match"]
    assert server.http.get("/readyz").status_code == 200
    match = leave_to_the_bots(ada, "stranded")

    getattr(redis, recover)()
    wait_for_a_step(ada, match)
    assert worker.stop() == 0


def test_without_postgresql_requests_get_503_and_everything_recovers_unaided(tmp_path, redis):
    with Postgres() as postgres, Deployment(tmp_path, postgres, redis) as site:
        server, _ = site.serve(), site.worker()
        ada = server.player()
        id = ada.begin("rainboard", bots=["easy"], seed="outage")["id"]
        ada.play(id, moves=6)

        postgres.kill()
        for answer in (
            ada.request("GET", f"/matches/{id}"),
            ada.request("POST", f"/matches/{id}/resign", json={}),
        ):
            assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
            assert answer.headers["Retry-After"]
        assert [server.http.get(path).status_code for path in ("/healthz", "/readyz")] == [200, 503]

        postgres.start()
        ada.play(id, moves=8)
        # A restart that no request saw leaves dead connections behind, and they must fail nobody.
        postgres.stop()
        postgres.start()
        ada.play(id, moves=8)
        assert ada.get(f"/matches/{id}/audit")["ok"]


def test_people_are_served_while_matches_of_bots_wait_in_their_own_queue(scaled, redis):
    scaled.worker("--bots", 0, wait=False)
    ada = scaled.serve().player()
    watched = ada.begin("rainboard", bots=["easy", "easy"], play=False, seed="watched")
    wait_for(lambda: queued(redis, "bots"), "the wake-up")
    ada.play(ada.begin("rainboard", bots=["easy"], seed="played")["id"], moves=8)
    assert ada.match(watched["id"])["version"] == watched["version"]

    worker = scaled.worker("--people", 0)
    wait_for_a_step(ada, watched)
    assert max(process.nice() for process in worker.family()) == 19


def test_a_child_that_dies_is_replaced_and_none_outlives_its_parent(scaled):
    server, worker = scaled.serve("--workers", 2), scaled.worker()
    for process in server, worker:
        children = process.family()[1:]
        for child in children:
            child.kill()
        wait_for(lambda children=children: all(map(ended, children)))
    ada = server.player()
    ada.play(ada.begin("rainboard", bots=["easy"], seed="replaced")["id"], moves=8)

    children = server.family()[1:] + worker.family()[1:]
    for process in server, worker:
        process.popen.kill()
        process.popen.wait(PATIENCE)
    wait_for(lambda: all(map(ended, children)), "the orphans to end")


def test_metrics_add_up_over_web_processes(scaled):
    server = scaled.serve("--workers", 2, TABLETOP_METRICS_TOKEN=METRICS_TOKEN)
    # The kernel spreads connections over both processes, so each request gets its own.
    server.http.headers["Connection"] = "close"
    people = ada, bo = server.player("Ada"), server.player("Bo")
    match = ada.begin("rainboard", guests=[bo], seed="counted")
    for _ in range(20):
        match = people[match["waiting_for"][0]].move(match["id"], random.Random(0))["match"]
    assert {scrape(server)["tabletop_moves_total"] for _ in range(10)} == {20}

    with server.http.stream(
        "GET", "/api/v1/players/me/stream", headers={"Authorization": f"Bearer {ada.token}"}
    ):
        wait_for(lambda: scrape(server)["tabletop_streams"] == 1)
        assert {scrape(server)["tabletop_streams"] for _ in range(10)} == {1}
    wait_for(lambda: scrape(server)["tabletop_streams"] == 0)

    assert scrape(server)["tabletop_oldest_due_seconds"] == 0
    leave_to_the_bots(ada, "overdue")
    wait_for(lambda: scrape(server)["tabletop_oldest_due_seconds"] > 0)
    assert server.stop() == 0
