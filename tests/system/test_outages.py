"""Redis, PostgreSQL, workers and web processes failing under a running match."""

import random

import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.system.processes import TIMEOUT_SECONDS, ended, wait_for
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis

pytestmark = pytest.mark.services

METRICS_TOKEN = "a token for the scraper"


def leave_to_the_bots(player, seed):
    """A match that waits for a bot, provided that no worker receives its wake-up."""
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


def test_the_sweep_replaces_a_wake_up_that_was_flushed(scaled, redis):
    ada = scaled.serve().player()
    match = leave_to_the_bots(ada, "flushed")
    wait_for(lambda: queued(redis, "people"), "the wake-up")
    redis.flush()
    scaled.worker()
    wait_for_a_step(ada, match)


@pytest.mark.parametrize(("fail", "recover"), [("kill", "start"), ("freeze", "thaw")])
def test_moves_succeed_without_redis_and_bots_resume_when_it_returns(scaled, redis, fail, recover):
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


def test_without_postgresql_requests_get_503_and_everything_recovers_by_itself(tmp_path, redis):
    with Postgres() as postgres, Deployment(tmp_path, postgres, redis) as site:
        worker, server = site.worker(wait=False), site.serve()
        worker.wait_until_ready()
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
        # A restart that no request saw leaves dead connections behind, which must not fail a request.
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


def test_children_that_die_are_replaced(scaled):
    worker, server = scaled.worker(wait=False), scaled.serve("--workers", 2)
    worker.wait_until_ready()
    for process in server, worker:
        children = process.family()[1:]
        for child in children:
            child.kill()
        wait_for(lambda children=children: all(map(ended, children)))
    ada = server.player()
    ada.play(ada.begin("rainboard", bots=["easy"], seed="replaced")["id"], moves=8)


def test_children_exit_when_their_parent_is_killed(scaled):
    worker, server = scaled.worker(wait=False), scaled.serve("--workers", 2)
    worker.wait_until_ready()
    children = server.family()[1:] + worker.family()[1:]
    for process in server, worker:
        process.popen.kill()
        process.popen.wait(TIMEOUT_SECONDS)
    wait_for(lambda: all(map(ended, children)), "the orphans to end")


class TestMetricsOfTwoWebProcesses:
    @pytest.fixture(scope="class")
    @classmethod
    def server(cls, tmp_path_factory, postgres):
        with Redis() as redis, Deployment(tmp_path_factory.mktemp("metrics"), postgres, redis) as site:
            server = site.serve("--workers", 2, TABLETOP_METRICS_TOKEN=METRICS_TOKEN)
            # The kernel spreads connections over both processes, so each request gets its own.
            server.http.headers["Connection"] = "close"
            yield server
            assert server.stop() == 0

    def test_moves_are_summed(self, server):
        before = scrape(server)["tabletop_moves_total"]
        people = ada, bo = server.player("Ada"), server.player("Bo")
        match = ada.begin("rainboard", guests=[bo], seed="counted")
        for _ in range(20):
            match = people[match["waiting_for"][0]].move(match["id"], random.Random(0))["match"]
        assert {scrape(server)["tabletop_moves_total"] for _ in range(10)} == {before + 20}

    def test_a_stream_is_counted_while_it_is_open(self, server):
        headers = {"Authorization": f"Bearer {server.player().token}"}
        with server.http.stream("GET", "/api/v1/players/me/stream", headers=headers):
            wait_for(lambda: scrape(server)["tabletop_streams"] == 1)
            assert {scrape(server)["tabletop_streams"] for _ in range(10)} == {1}
        wait_for(lambda: scrape(server)["tabletop_streams"] == 0)

    def test_a_bot_move_that_no_worker_makes_is_reported_as_overdue(self, server):
        assert scrape(server)["tabletop_oldest_due_seconds"] == 0
        leave_to_the_bots(server.player(), "overdue")
        wait_for(lambda: scrape(server)["tabletop_oldest_due_seconds"] > 0)
