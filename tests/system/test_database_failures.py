"""A store that is frozen, read-only or full gives 503 problems, and the service recovers by itself."""

import resource
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from http.client import HTTPConnection

import psutil
import psycopg
import pytest

from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.proxies import PgBouncer
from tests.system.servers import Deployment
from tests.system.services import Postgres
from tests.system.test_outages import METRICS_TOKEN, scrape

pytestmark = pytest.mark.services

FACT = {"type": "write_fact", "text": "The rivers run uphill."}
END_SESSIONS = (
    "SELECT pg_terminate_backend(pid, 60000) FROM pg_stat_activity WHERE application_name = 'tabletop'"
)


class World:
    """A running match on a new server."""

    def __init__(self, site, **variables):
        self.server = site.serve(TABLETOP_METRICS_TOKEN=METRICS_TOKEN, **variables)
        self.ada = self.server.player()
        self.path = (
            f"/matches/{self.ada.begin('rainbow-world', seed='s', guests=[self.server.player()])['id']}"
        )

    def write(self, *_):
        return self.ada.request("POST", f"{self.path}/moves", json=FACT)

    def is_ready(self):
        return self.server.http.get("/readyz").status_code == 200

    def check_unwritable(self):
        assert is_unavailable(self.write())
        assert self.ada.request("GET", self.path).status_code == 200

        def is_reported():
            self.write()
            return not self.is_ready() and scrape(self.server)["tabletop_database_writable"] == 0

        wait_for(is_reported, "the probes to notice")

    def check_recovery(self):
        wait_for(lambda: not is_unavailable(self.write()), "a move")
        wait_for(self.is_ready, "readiness")
        assert self.ada.get(f"{self.path}/audit")["ok"]
        assert '"status": 500' not in self.server.log()


def is_unavailable(answer):
    assert answer.status_code in (200, 201, 503), answer.text
    if answer.status_code == 503:
        assert (answer.json()["code"], answer.headers["Retry-After"]) == ("unavailable", "1")
    return answer.status_code == 503


@pytest.fixture
def site(tmp_path):
    with Postgres() as postgres, Deployment(tmp_path, postgres) as site:
        site.postgres = postgres
        site.admin = site.enter_context(psycopg.connect(site.env["DATABASE_URL"], autocommit=True))
        yield site


def test_a_frozen_postgresql_gives_503_until_it_resumes(site):
    world = World(site, DATABASE_URL=site.env["DATABASE_URL"].partition("?")[0])
    site.postgres.freeze()
    with ThreadPoolExecutor(20) as pool:
        audit = pool.submit(world.ada.request, "GET", f"{world.path}/audit")
        readiness = pool.submit(world.is_ready)
        writes = pool.map(world.write, range(16))
        assert world.server.http.get("/healthz").status_code == 200
        assert all(map(is_unavailable, [*writes, audit.result()]))
        assert not readiness.result()
    site.postgres.thaw()
    world.check_recovery()


def test_a_postgresql_that_is_frozen_behind_pgbouncer_gives_503_on_a_new_connection(site):
    with PgBouncer(site.postgres) as bouncer:
        world = World(site, DATABASE_URL=bouncer.in_front_of(site.env["DATABASE_URL"]))
        site.postgres.freeze()
        assert is_unavailable(world.ada.request("GET", f"{world.path}/audit"))


def test_a_server_with_a_backlog_and_a_frozen_postgresql_answers_503_and_stops(site):
    world = World(site, DATABASE_URL=site.env["DATABASE_URL"].partition("?")[0])
    connections = [HTTPConnection("127.0.0.1", world.server.port, timeout=TIMEOUT_SECONDS) for _ in range(20)]
    site.postgres.freeze()
    for connection in connections:
        connection.request(
            "GET", f"/api/v1{world.path}/audit", headers={"Authorization": f"Bearer {world.ada.token}"}
        )
    # Connections are accepted and read in order, so after this one the server has read the others.
    for _ in range(2):
        world.server.http.get("/healthz", headers={"Connection": "close"})
    assert world.server.stop() == 0
    assert {connection.getresponse().status for connection in connections} == {503}


def test_a_transaction_that_postgresql_has_ended_gives_503(site):
    world = World(site)
    site.admin.execute(
        """
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS
            $$ BEGIN RAISE idle_in_transaction_session_timeout; END $$;
        CREATE TRIGGER fail BEFORE INSERT ON events_event EXECUTE FUNCTION fail()
        """
    )
    assert is_unavailable(world.write())


def test_a_match_that_stays_locked_gives_503(site):
    world = World(site)
    with site.admin.transaction():
        site.admin.execute("SELECT FROM games_match FOR UPDATE")
        assert is_unavailable(world.write())
    world.check_recovery()


def test_a_read_only_postgresql_refuses_only_writes_until_it_is_writable(site):
    world, name = World(site), site.admin.info.dbname
    site.admin.execute(f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    site.admin.execute(END_SESSIONS)
    wait_for(lambda: not world.is_ready(), "the probe to notice without a move")
    world.check_unwritable()
    site.admin.execute(f"ALTER DATABASE {name} RESET default_transaction_read_only")
    world.check_recovery()


def test_a_postgresql_with_a_full_disk_refuses_only_writes_until_there_is_space(site):
    world = World(site)
    site.admin.execute(
        """
        CREATE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN RAISE disk_full; END $$;
        CREATE TRIGGER fail BEFORE INSERT ON events_event EXECUTE FUNCTION fail()
        """
    )
    world.check_unwritable()
    site.admin.execute("DROP TRIGGER fail ON events_event")
    world.check_recovery()


def test_a_sqlite_store_that_cannot_grow_refuses_only_writes_until_it_can(embedded):
    world = World(embedded)
    process, wal = psutil.Process(world.server.pid), embedded.folder / "data" / "tabletop.sqlite3-wal"
    process.rlimit(resource.RLIMIT_FSIZE, (wal.stat().st_size, resource.RLIM_INFINITY))
    wait_for(lambda: is_unavailable(world.write()), "the store to fill up")
    world.check_unwritable()
    process.rlimit(resource.RLIMIT_FSIZE, (resource.RLIM_INFINITY, resource.RLIM_INFINITY))
    world.check_recovery()


def test_a_sqlite_store_that_another_program_keeps_locked_gives_503_until_it_is_free(embedded):
    world = World(embedded)
    with closing(
        sqlite3.connect(embedded.folder / "data" / "tabletop.sqlite3", timeout=TIMEOUT_SECONDS)
    ) as other:
        other.execute("BEGIN IMMEDIATE")
        assert is_unavailable(world.write())
    world.check_recovery()


def test_pages_outside_the_api_give_503_too(site):
    world = World(site)
    site.postgres.kill()
    assert is_unavailable(world.server.http.get("/admin/", headers={"Cookie": f"sessionid={'a' * 32}"}))
