"""A game package from `new-game` to its removal, in a clean install outside the checkout."""

import json
import sys

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import Visitor, chromium
from tests.system.installs import separate_install, uv
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools


def play_in_browser(player, match):
    with chromium() as browser:
        visitor = Visitor(browser, player.server, player).sit_at(match)
        while (now := player.wait_for_turn(match["id"]))["status"] == "active":
            visitor.sees(now["version"])
            expect(visitor.find(".stone")).to_have_count(now["state"]["pile"])
            visitor.move(visitor.button("Take 1"))
        expect(visitor.match).to_have_attribute("data-status", "finished")
        assert visitor.unexpected_errors() == []


def test_a_new_game_is_installed_checked_played_verified_and_removed_without_harm(tmp_path):
    environment = tmp_path / "venv"
    with Deployment(tmp_path / "site", bin=separate_install(environment)) as site:
        site.run("new-game", "Last Stone")
        uv("build", "--wheel", "--python", sys.executable, site.folder / "last-stone")
        [wheel] = site.folder.glob("last-stone/dist/*.whl")
        uv("pip", "install", "--python", environment, "--no-deps", "--no-cache", wheel)
        site.run("check-game", "last-stone")

        server = site.serve()
        ada = server.player("Ada")
        played = ada.begin("last-stone", seed="package", bots=["normal"], options={"stones": 9})
        play_in_browser(ada, played)
        (site.folder / "match.json").write_text(json.dumps(ada.get(f"/matches/{played['id']}/export")))
        assert "PROVED" in site.run("verify", "match.json").stdout
        assert "stones_taken" in server.http.get("/api/schema").text

        public = ada.post("/matches", {"game": "last-stone", "visibility": "public"})
        other_public = ada.post("/matches", {"game": "rainboard", "visibility": "public"})
        other = ada.begin("rainboard", seed="other", bots=["easy"])
        ada.play(other["id"], moves=1)
        assert server.stop() == 0
        uv("pip", "uninstall", "--python", environment, "rainbow-tabletop-last-stone")

        ada = ada.at(site.serve())
        listed = {match["id"] for match in ada.get("/matches")["results"]}
        assert other_public["id"] in listed
        assert not listed & {played["id"], public["id"]}
        assert ada.play(other["id"], moves=2)
        assert ada.get(f"/matches/{other['id']}/audit")["ok"]
        for match in played, public:
            answer = ada.request("GET", f"/matches/{match['id']}")
            assert (answer.status_code, answer.json()["code"]) == (503, "unavailable")
