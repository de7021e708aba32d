"""The commands that a Django developer would try: celery, uvicorn and manage.py runserver."""

import subprocess
from contextlib import suppress

import httpx
import pytest

from tests.sse import Watch
from tests.system.installs import ROOT, copy_source
from tests.system.processes import PATIENCE, Process, wait_for
from tests.system.servers import Server
from tests.system.test_outages import leave_to_the_bots, queued, wait_for_a_step
from tests.system.test_whole_games import movers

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
def test_celerys_own_worker_sweeps_and_outlasts_a_restart_of_redis(scaled, redis):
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
    done = subprocess.run(
        [embedded.bin / command[0], *command[1:]],
        cwd=embedded.folder,
        env=embedded.env | variables,
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert reason in done.stderr
    assert "Traceback" not in done.stderr


def test_uvicorn_migrates_keeps_bodies_runs_the_bots_and_ends_streams_when_it_stops(embedded):
    server = uvicorn(embedded)
    server.http.headers.update({"Connection": "Upgrade", "Upgrade": "h2c"})
    ada = server.player()
    id = ada.begin("rainboard", bots=["easy"], seed="stock")["id"]
    ada.play(id, moves=4)
    ticket = ada.post("/players/me/stream-tickets")["ticket"]
    with Watch(server, f"/matches/{id}/stream?ticket={ticket}") as watch:
        watch.until("match")
        server.popen.terminate()
        assert "end" not in [frame.event for frame in watch]
    server.popen.wait(PATIENCE)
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
            # Again and again, since the reloader misses a change made before its first look at a file.
            view.write_text(broken)
        return False

    wait_for(has_reloaded, "the reload")
    assert "\nValueError: the whole message\n" in server.log()
