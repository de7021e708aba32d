"""Starting, refusing to start, stopping and being killed."""

import json
import signal
import socket
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from tests.system.manual import example, run_shell
from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment

pytestmark = pytest.mark.commands

BOTH_WAYS = ["embedded", pytest.param("scaled", marks=pytest.mark.services)]


@pytest.mark.parametrize("way", BOTH_WAYS)
def test_after_kill_9_every_acknowledged_move_is_stored_and_the_bots_resume(way, request):
    site = request.getfixturevalue(way)
    workers = [site.worker(wait=False)] if way == "scaled" else []
    server = site.serve()
    processes = [server, *workers]
    ada = server.player()
    id = ada.begin("rainboard", bots=["easy", "easy"], seed="killed")["id"]
    acknowledged = ada.play(id, moves=12)

    for process in processes:
        process.kill()
    for process in processes:
        process.launch()
    for process in processes:
        process.wait_until_ready()

    log = ada.events(id)
    assert [log[event["version"] - 1]["hash"] for event in acknowledged] == [e["hash"] for e in acknowledged]
    ada.play(id, moves=12)
    assert any(event["command"] and event["command"]["by"] == "bot" for event in ada.events(id)[len(log) :])
    assert ada.get(f"/matches/{id}/audit")["ok"]


@pytest.mark.parametrize("way", BOTH_WAYS)
def test_servers_that_start_at_once_on_a_new_store_all_serve(way, request):
    site = request.getfixturevalue(way)
    servers = [site.serve(wait=False) for _ in range(3)]
    ada = servers[0].wait_until_ready().player()
    assert [ada.at(server.wait_until_ready()).get("/players/me")["name"] for server in servers] == ["Ada"] * 3


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGINT])
def test_a_stop_signal_ends_streams_cleanly_and_exits_with_zero(embedded, number):
    server = embedded.serve()
    ada = server.player()
    id = ada.begin("rainboard", bots=["easy"], seed="stopped")["id"]
    headers = {"Authorization": f"Bearer {ada.token}"}
    with server.http.stream("GET", f"/api/v1/matches/{id}/stream", headers=headers) as stream:
        lines = stream.iter_lines()
        assert "event: match" in lines
        server.popen.send_signal(number)
        # A stream that was cut off would raise here. The match isn't over, so there is no `end` either.
        assert "event: end" not in lines
    assert server.popen.wait(TIMEOUT_SECONDS) == 0
    assert "Traceback" not in server.log()


@pytest.fixture(scope="module")
def logged(tmp_path_factory):
    """The debug log of a server that was sent every kind of secret."""
    with Deployment(tmp_path_factory.mktemp("logged")) as site:
        server = site.serve(TABLETOP_LOG_LEVEL="debug")
        ada = server.player()
        ticket = ada.post("/players/me/stream-tickets")["ticket"]
        match = ada.post("/matches", {"game": "rainboard", "bots": ["easy"], "seed": "a private seed"})
        path, invite = f"/matches/{match['id']}", f"invites/{match['code']}"
        ada.get(f"/{invite}")
        server.http.get(f"/api/v1/{invite}/mistyped")
        with server.http.stream("GET", f"/api/v1{path}/stream", params={"ticket": ticket}) as stream:
            assert stream.status_code == 200
        ada.post(f"{path}/start", headers={"X-Request-ID": "from-the-proxy"})
        ada.play(match["id"], moves=3)
        ada.post(f"{path}/resign")
        seed = ada.events(match["id"])[0]["sealed"]["seed"]
        server.stop()
        key = (site.folder / "data" / "secret-key").read_text()
        secrets = [ada.token, ticket, seed, key, "private seed", invite]
        return SimpleNamespace(text=server.log(), url=server.url, match=match["id"], secrets=secrets)


def test_the_log_holds_no_secret(logged):
    assert [secret for secret in logged.secrets if secret in logged.text] == []


def test_the_server_announces_the_address_of_the_docs(logged):
    assert f"{logged.url}/api/docs" in logged.text


def test_the_log_is_json_and_has_each_requests_id_route_status_and_match(logged):
    announcement = ("Rainbow Tabletop", "  ")
    lines = [json.loads(line) for line in logged.text.splitlines() if not line.startswith(announcement)]
    [start] = [line for line in lines if line.get("request_id") == "from-the-proxy"]
    expected = {"route": "/api/v1/matches/{id}/start", "status": 200, "match": logged.match}
    assert start.items() >= expected.items()


@pytest.mark.parametrize(
    ("arguments", "variables", "reason"),
    [
        (["serve", "--workers", "2"], {}, "needs REDIS_URL"),
        (["worker"], {}, "needs REDIS_URL"),
        (["serve"], {"REDIS_URL": "redis://127.0.0.1:1"}, "TABLETOP_SECRET_KEY must be set"),
        (["serve"], {"PORT": "eighty"}, "PORT must be a whole number"),
        (["serve", "--port", "0"], {"TABLETOP_DATA_DIR": __file__}, "TABLETOP_DATA_DIR: can't use"),
        (["backup", "out.jsonl"], {}, "there is no store in"),
    ],
)
def test_a_refusal_is_one_line_and_creates_no_file(embedded, arguments, variables, reason):
    done = embedded.run(*arguments, check=False, **variables)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert reason in line
    assert list(embedded.folder.iterdir()) == []


def test_a_port_in_use_is_named(embedded):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            f"Can't listen on 127.0.0.1:{port}" in embedded.run("serve", "--port", port, check=False).stderr
        )


def test_a_store_that_has_lost_a_trigger_is_not_served(embedded):
    embedded.run("migrate")
    with closing(sqlite3.connect(embedded.folder / "data" / "tabletop.sqlite3")) as store:
        [trigger] = store.execute("SELECT min(name) FROM sqlite_master WHERE type = 'trigger'").fetchone()
        store.execute(f"DROP TRIGGER {trigger}")
    server = embedded.serve(wait=False)
    wait_for(lambda: not server.running or server.ready())
    assert server.popen.poll() == 1
    assert "The event log does not refuse DELETE" in server.log()


def test_help_and_verify_need_no_settings_and_create_no_file(embedded):
    assert "serve " in embedded.run("--help", PORT="eighty").stdout
    assert "--head" in embedded.run("verify", "--help", PORT="eighty").stdout
    assert list(embedded.folder.iterdir()) == []


def test_the_documented_proxy_set_up_passes_the_deployment_check(embedded):
    assert "no issues (0 silenced)" in run_shell(example("docs/operations.md", "behind a proxy"), embedded)


class TestBehindAProxy:
    HOST = {"Host": "play.example.com"}

    @pytest.fixture(scope="class")
    @classmethod
    def http(cls, tmp_path_factory):
        variables = {"TABLETOP_ALLOWED_HOSTS": "play.example.com", "TABLETOP_TRUSTED_PROXIES": "1"}
        with Deployment(tmp_path_factory.mktemp("proxied"), TABLETOP_HTTPS="on", **variables) as site:
            yield site.serve().http

    def test_probes_are_answered_by_address_over_plain_http(self, http):
        assert http.get("/readyz").status_code == 200

    def test_the_api_refuses_a_request_by_address(self, http):
        assert http.get("/api/v1/games").status_code == 400

    def test_plain_http_is_redirected_to_https(self, http):
        assert http.get("/api/v1/games", headers=self.HOST).headers["Location"].startswith("https://play.")

    def test_a_request_that_came_over_https_is_answered_with_hsts(self, http):
        answer = http.get("/api/v1/games", headers=self.HOST | {"X-Forwarded-Proto": "https"})
        assert answer.status_code == 200
        assert "Strict-Transport-Security" in answer.headers
