"""Real processes write heartbeats, so a turn clock stands still while they are down."""

from datetime import UTC, datetime, timedelta

import psycopg
import pytest

from games.selectors.clocks import MAX_SILENCE
from tests.system.processes import wait_for
from tests.system.test_stock_commands import celery, uvicorn

pytestmark = pytest.mark.services

TURN = timedelta(seconds=5)


def now():
    return datetime.now(UTC)


def wait_until(moment):
    wait_for(lambda: now() > moment, "the time to pass")


def begin(server, turn):
    """The guest, and the id of a match with a turn clock."""
    ada, bo = server.player("Ada"), server.player("Bo")
    return bo, ada.begin("rainboard", guests=[bo], seed="downtime", turn_seconds=turn.seconds)["id"]


def deadline(player, id):
    return datetime.fromisoformat(player.match(id)["deadline"])


def timeouts(player, id):
    events = [event for event in player.events(id) if (event["command"] or {}).get("by") == "timeout"]
    return [datetime.fromisoformat(event["at"]) for event in events]


def heartbeats(site):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        return dict(database.execute("SELECT role, started_at FROM games_downtime WHERE ended_at IS NULL"))


def wait_for_heartbeat(site, role):
    since = now()
    wait_for(lambda: heartbeats(site).get(role, since) > since, f"a heartbeat of the {role}")


def test_a_killed_server_gives_back_the_time_that_it_was_down(embedded):
    server = embedded.serve()
    bo, id = begin(server, timedelta(hours=1))
    before = deadline(bo, id)
    server.kill()
    killed_at = now()
    wait_until(killed_at + MAX_SILENCE)
    down_for = now() - killed_at
    server.start()
    assert deadline(bo, id) - before >= down_for
    wait_for(lambda: deadline(bo, id) == deadline(bo, id), "the clock to run again")
    assert deadline(bo, id) - now() <= timedelta(hours=1)
    assert server.stop() == 0


def test_nobody_runs_out_of_time_until_a_worker_for_people_is_back(scaled):
    worker, server = scaled.worker("--people", 1, "--bots", 0, wait=False), scaled.serve("--workers", 2)
    wait_for_heartbeat(scaled, "web")
    wait_for_heartbeat(scaled, "worker")
    assert worker.stop() == 0
    scaled.worker("--people", 0)
    bo, id = begin(server, TURN)
    wait_until(now() + TURN)
    back_at = now()
    assert deadline(bo, id) >= back_at + TURN
    worker.start()
    assert wait_for(lambda: timeouts(bo, id), "the timeout")[0] >= back_at + TURN
    scaled.run("audit")


def test_the_stock_commands_write_heartbeats(scaled):
    worker = celery(scaled, "-Q", "people")
    uvicorn(scaled)
    wait_for_heartbeat(scaled, "web")
    wait_for_heartbeat(scaled, "worker")
    assert worker.stop() == 0


def test_a_store_that_holds_only_heartbeats_can_be_restored_into(embedded):
    embedded.serve().stop()
    embedded.run("backup", "empty.jsonl.gz")
    embedded.run("restore", "empty.jsonl.gz")
