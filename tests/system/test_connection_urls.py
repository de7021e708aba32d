"""DATABASE_URL and REDIS_URL with real servers: PgBouncer, sockets, passwords and TLS."""

import psycopg
import pytest

from tests.system.processes import TIMEOUT_SECONDS, Port
from tests.system.proxies import PgBouncer, make_certificate
from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis
from tests.system.test_outages import leave_to_the_bots, wait_for_a_step
from tests.system.test_stock_commands import celery

pytestmark = pytest.mark.services

SHOW_TIMEOUTS = """
from django.db import connection
from config.database import lifecycle
lifecycle.prepare()
for name in "idle_in_transaction_session_timeout", "statement_timeout":
    print(connection.cursor().execute(f"SHOW {name}").fetchone()[0])
"""


def check_that_bots_move(site):
    site.worker(wait=False)
    ada = site.serve().player()
    wait_for_a_step(ada, leave_to_the_bots(ada, "connected"))


def timeouts(site):
    return site.run("shell", "--no-imports", "-c", SHOW_TIMEOUTS).stdout.split()


def test_everything_works_through_pgbouncer_with_the_timeouts_set(scaled, postgres):
    with PgBouncer(postgres) as bouncer:
        scaled.env["DATABASE_URL"] = bouncer.in_front_of(scaled.env["DATABASE_URL"])
        check_that_bots_move(scaled)
        assert timeouts(scaled) == ["15s", "4s"]
        assert "Backed up" in scaled.run("backup", "through.jsonl").stdout


def test_a_timeout_in_the_url_overrides_ours(scaled):
    scaled.env["DATABASE_URL"] += "&options=-c%20idle_in_transaction_session_timeout%3D1min"
    assert timeouts(scaled) == ["1min", "4s"]


def test_a_socket_host_and_a_password_of_digits_reach_postgresql(tmp_path):
    with Postgres(unix_socket_directories=".") as postgres, Deployment(tmp_path) as site:
        folder = postgres.folder / "data"
        with psycopg.connect(postgres.url, autocommit=True) as admin:
            admin.execute("CREATE ROLE ada SUPERUSER LOGIN PASSWORD '007'")
        (folder / "pg_hba.conf").write_text(
            "local all ada scram-sha-256\nhost all postgres 127.0.0.1/32 trust\n"
        )
        postgres.stop()
        postgres.start()
        host = str(folder).replace("/", "%2F")
        site.run("migrate", DATABASE_URL=f"postgres://ada@{host}:{postgres.port}/postgres?password=007")
        with psycopg.connect(postgres.url) as admin:
            assert admin.execute("SELECT count(*) FROM games_match").fetchone() == (0,)


def test_a_password_and_parameters_mean_the_same_to_every_client_of_redis(scaled, redis):
    with redis.client() as client:
        client.config_set("requirepass", "a;b/c")
    redis.url = f"redis://:a;b%2Fc@127.0.0.1:{redis.port}/0?db=3&socket_timeout=5"
    scaled.env["REDIS_URL"] = redis.url
    check_that_bots_move(scaled)
    with redis.client() as client:
        assert list(client.info("keyspace")) == ["db3"]


@pytest.mark.parametrize("stock", [False, True])
def test_stray_celery_variables_change_nothing(scaled, stock):
    with Port() as unused:
        stray = f"redis://127.0.0.1:{unused.number}/9"
        names = ("BROKER", "BROKER_URL", "BROKER_READ_URL", "BROKER_WRITE_URL", "RESULT_BACKEND")
        scaled.env |= {f"CELERY_{name}": stray for name in names}
        celery(scaled) if stock else scaled.worker(wait=False)
        ada = scaled.serve().player()
        wait_for_a_step(ada, leave_to_the_bots(ada, "stray"))


def test_a_wrong_password_stops_a_worker_in_one_line(scaled, redis):
    with redis.client() as client:
        client.config_set("requirepass", "right")
    done = scaled.run("worker", check=False, REDIS_URL=f"redis://:hunter2@127.0.0.1:{redis.port}")
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert "can't use the Redis at REDIS_URL" in line
    assert "hunter2" not in line


class TlsRedis(Redis):
    """The tests' own client uses the plain port."""

    def __init__(self, name):
        super().__init__()
        self.secure = Port()
        self.certificate, key = make_certificate(self.folder, name)
        self.secure_url = f"rediss://127.0.0.1:{self.secure.number}/0"
        self.command += ["--tls-port", str(self.secure.number), "--tls-auth-clients", "no"]
        self.command += ["--tls-cert-file", str(self.certificate), "--tls-key-file", str(key)]


def test_bots_move_through_a_tls_redis_whose_certificate_is_trusted(scaled):
    with TlsRedis("IP:127.0.0.1") as redis:
        scaled.env["REDIS_URL"] = f"{redis.secure_url}?ssl_ca_certs={redis.certificate}"
        check_that_bots_move(scaled)


@pytest.mark.parametrize(("name", "is_trusted"), [("IP:127.0.0.1", False), ("DNS:other.example", True)])
def test_no_client_connects_to_a_redis_whose_certificate_is_wrong(scaled, name, is_trusted):
    with TlsRedis(name) as redis:
        scaled.env["REDIS_URL"] = redis.secure_url + (
            f"?ssl_ca_certs={redis.certificate}" if is_trusted else ""
        )
        worker = scaled.worker(wait=False)
        send = "from games.workers import wakeups; wakeups.wake('match', 1, True)"
        sending = scaled.run("shell", "--no-imports", "-c", send, check=False)
        assert "CERTIFICATE_VERIFY_FAILED" in sending.stderr
        assert worker.popen.wait(TIMEOUT_SECONDS) == 1
        [line] = worker.log().splitlines()
        assert "CERTIFICATE_VERIFY_FAILED" in line
