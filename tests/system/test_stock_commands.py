"""The commands that a Django developer would try: celery, uvicorn and manage.py runserver."""

import re
import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.sse import Watch
from tests.system.installs import ROOT, copy_source
from tests.system.processes import TIMEOUT_SECONDS, Process, wait_for
from tests.system.servers import Deployment, Server
from tests.system.test_outages import leave_to_the_bots, queued, wait_for_a_step
from tests.system.test_whole_games import movers

pytestmark = pytest.mark.commands

CELERY = ["-A", "config.celery", "worker"]


class StockServer(Server):
    def ready(self):
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").is_success
        return False


def started(site, process):
    site.callback(process.close)
    return process.launch()


def celery(site, *arguments, **variables):
    command = [site.bin / "celery", *CELERY, "--concurrency", 2, *arguments]
    return started(
        site, Process(command, site.folder / "celery.log", cwd=site.folder, env=site.env | variables)
    )


def run(site, command, **variables):
    program, *arguments = command
    options = {"cwd": site.folder, "env": site.env | variables, "timeout": TIMEOUT_SECONDS}
    return subprocess.run([site.bin / program, *arguments], capture_output=True, text=True, **options)


def uvicorn(site):
    command = [site.bin / "uvicorn", "config.asgi:application"]
    server = StockServer(command, site.folder / "uvicorn.log", cwd=site.folder, env=site.env)
    return started(site, server).wait_until_ready()


@pytest.mark.services
def test_a_person_finishes_lords_of_color_against_automata_moved_by_celerys_own_worker(scaled):
    worker = celery(scaled, "-Q", "people")
    ada = uvicorn(scaled).player()
    id = ada.begin("lords-of-color", seed="whole game")["id"]
    ada.play(id)
    assert movers(ada, id) >= {"player", "automaton"}
    assert worker.stop() == 0


@pytest.mark.services
def test_celerys_own_worker_sweeps_before_and_works_after_a_restart_of_redis(scaled, redis):
    ada = scaled.serve().player()
    match = leave_to_the_bots(ada, "flushed")
    wait_for(lambda: queued(redis, "people"), "the wake-up")
    redis.flush()
    celery(scaled)
    wait_for_a_step(ada, match)
    redis.restart()
    wait_for_a_step(ada, ada.begin("rainboard", bots=["easy", "easy"], play=False, seed="restarted"))


@pytest.mark.parametrize(
    ("command", "variables", "reason"),
    [
        (["celery", *CELERY], {}, "A worker needs REDIS_URL"),
        (["celery", *CELERY], {"PORT": "eighty"}, "PORT must be"),
        (["uvicorn", "config.asgi:application", "--port", "0"], {"PORT": "eighty"}, "PORT must be"),
        (["uvicorn", "config.asgi:application", "--port", "0"], {"TABLETOP_DATA_DIR": __file__}, "can't use"),
        (["tabletop", "runserver", "0"], {"TABLETOP_DATA_DIR": __file__}, "can't use"),
    ],
)
def test_a_stock_command_that_cannot_start_says_why(embedded, command, variables, reason):
    done = run(embedded, command, **variables)
    assert done.returncode != 0
    assert reason in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    "command",
    [
        ["tabletop", "serve", "--port", "0"],
        ["tabletop", "worker"],
        ["uvicorn", "config.asgi:application", "--port", "0"],
        ["celery", *CELERY],
    ],
    ids=lambda command: " ".join(command[:2]),
)
def test_two_games_with_one_id_stop_every_command_with_one_line_that_names_both(embedded, command):
    distribution = embedded.folder / "copycat-1.0.dist-info"
    distribution.mkdir()
    (distribution / "METADATA").write_text("Metadata-Version: 2.1\nName: copycat\nVersion: 1.0\n")
    entry_point = "[rainbow_tabletop.games]\ncopy = games.catalog.rainboard:GAMES\n"
    (distribution / "entry_points.txt").write_text(entry_point)
    done = run(embedded, command, PYTHONPATH=str(embedded.folder))
    [line] = done.stderr.splitlines()
    assert done.returncode == 1
    assert re.fullmatch("tabletop: two games have the id 'rainboard': .*rainbow-tabletop.*copycat.*", line)


@pytest.fixture(scope="module")
def stock_server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("uvicorn")) as site:
        yield uvicorn(site)


def test_uvicorn_migrates_and_runs_the_bots(stock_server):
    ada = stock_server.player()
    wait_for_a_step(ada, leave_to_the_bots(ada, "stock"))


def test_uvicorn_keeps_the_body_of_a_request_that_offers_to_upgrade(stock_server):
    upgrade = {"Connection": "Upgrade", "Upgrade": "h2c"}
    created = stock_server.http.post("/api/v1/players", json={"name": "Ada"}, headers=upgrade)
    assert created.json()["name"] == "Ada"


def test_uvicorn_ends_streams_when_it_stops_and_logs_no_ticket(embedded):
    server = uvicorn(embedded)
    ada = server.player()
    id = ada.begin("rainboard", bots=["easy"], seed="stock")["id"]
    ticket = ada.post("/players/me/stream-tickets")["ticket"]
    with Watch(server, f"/matches/{id}/stream?ticket={ticket}") as watch:
        watch.until("match")
        server.popen.terminate()
        assert "end" not in [frame.event for frame in watch]
    server.popen.wait(TIMEOUT_SECONDS)
    assert "Application shutdown complete" in server.log()
    assert ticket not in server.log()


@pytest.fixture
def checkout(tmp_path):
    """A copy of the source to edit."""
    folder = tmp_path / "checkout"
    folder.mkdir()
    copy_source(folder)
    (folder / "manage.py").write_text((ROOT / "manage.py").read_text())
    return folder


def test_runserver_streams_bots_moves_reloads_and_shows_whole_tracebacks(embedded, checkout):
    command = [embedded.bin / "python", "manage.py", "runserver"]
    server = StockServer(command, embedded.folder / "runserver.log", cwd=checkout, env=embedded.env)
    server.command.remove("--port")
    ada = started(embedded, server).wait_until_ready().player()
    id = ada.begin("rainboard", bots=["easy", "easy"], play=False, seed="developed")["id"]
    with Watch(ada, f"/matches/{id}/stream") as watch:
        assert watch.until("event")

    view = checkout / "api" / "catalog" / "views.py"
    broken = view.read_text().replace('"""List the games."""', 'raise ValueError("the whole message")')

    def has_reloaded():
        with suppress(httpx.TransportError):
            if server.http.get("/api/v1/games").status_code == 500:
                return True
            # Repeatedly, because the reloader misses a change made before its first check of a file.
            view.write_text(broken)
        return False

    wait_for(has_reloaded, "the reload")
    assert "\nValueError: the whole message\n" in server.log()
