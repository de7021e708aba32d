"""Runs the bot that docs/bots.md shows."""

import runpy
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import httpx
import pytest

from tests.system.manual import example
from tests.system.processes import wait_for
from tests.system.servers import Deployment, clean_environment

pytestmark = pytest.mark.commands

SOURCE = example("docs/bots.md", "outside bot", "python")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("outside-bot")) as site:
        yield site.serve()


@pytest.fixture
def script(tmp_path):
    path = tmp_path / "bot.py"
    path.write_text(SOURCE)
    return path


@contextmanager
def running(script, server):
    """Yields the id that the bot prints."""
    env = clean_environment() | {"BOT_TOKEN": "", "no_proxy": "127.0.0.1"}
    with subprocess.Popen(
        [sys.executable, script, server.url], env=env, stdout=subprocess.PIPE, text=True
    ) as bot:
        try:
            yield next(line for line in bot.stdout if line.startswith("Invite me")).split()[-1]
        finally:
            bot.kill()


def invite(host, bot, game, **fields):
    match = host.post("/matches", {"game": game, "seed": "bot", **fields})["id"]
    host.post(f"/matches/{match}/invitations", {"player": bot})
    return match


def play_until_the_bot_moves(person, match, bot):
    def has_moved():
        legal = person.get(f"/matches/{match}/legal-moves")
        if legal["moves"] and legal["game"] != "rainbow-world":
            person.request("POST", f"/matches/{match}/moves", json=legal["moves"][0]["move"])
        commands = (event["command"] for event in person.events(match) if event["command"])
        return any(each["player"] == bot and each["type"] != "join" for each in commands)

    wait_for(has_moved, "the bot's move")


def test_the_bot_has_fewer_than_40_lines():
    assert len(SOURCE.splitlines()) < 40


def test_the_bot_plays_each_game_by_invitation_and_a_match_from_the_queue(server, script):
    ada = server.player()
    with running(script, server) as bot:
        matches = [invite(ada, bot, game) for game in ("rainboard", "lords-of-color", "rainbow-world")]
        for match in matches:
            wait_for(lambda match=match: len(ada.match(match)["seats"]) == 2, "the bot's join")
            ada.post(f"/matches/{match}/start")
        ada.post("/queue", {"game": "rainboard", "rated": True, "allow_bots": True})
        queued = wait_for(lambda: ada.get("/queue")["match"], "a match from the queue")
        for match in (*matches, queued):
            play_until_the_bot_moves(ada, match, bot)
    marks = {seat["player"]["id"]: seat["player"]["is_bot"] for seat in ada.match(queued)["seats"]}
    assert marks == {ada.id: False, bot: True}


class Stopped(Exception):
    pass


def test_the_bot_takes_a_token_and_moves_again_after_a_stale_move(server, script, monkeypatch):
    ada, bot, statuses = server.player(), server.player("Robo"), []
    match = ada.begin("rainbow-world", seed="bot", guests=[bot])["id"]

    def overtake_the_first_move(request):
        if request.url.path.endswith("/moves") and not statuses:
            ada.post(f"/matches/{match}/moves", {"type": "write_fact", "text": "Salt is money."})

    def record(response):
        if response.url.path.endswith("/moves"):
            statuses.append(response.status_code)

    def pause(seconds):
        if len(statuses) != 1:
            raise Stopped

    hooks = {"request": [overtake_the_first_move], "response": [record]}
    with httpx.Client(base_url=f"{server.url}/api/v1", event_hooks=hooks, trust_env=False) as client:
        monkeypatch.setattr(httpx, "Client", lambda **_: client)
        monkeypatch.setitem(sys.modules, "time", SimpleNamespace(sleep=pause))
        monkeypatch.setattr(sys, "argv", [script, server.url])
        monkeypatch.setenv("BOT_TOKEN", bot.token)
        with pytest.raises(Stopped):
            runpy.run_path(script)
    bot.request("DELETE", "/queue")
    assert statuses == [409, 201]
