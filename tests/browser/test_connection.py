from functools import partial

import pytest
from playwright.sync_api import expect

from tests.system.servers import Deployment

pytestmark = pytest.mark.tools

# A headless browser reports every tab as visible.
SET_HIDDEN = """value => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""


def facts(player, match):
    return [
        event["sealed"]["text"] for event in player.events(match["id"]) if event["type"] == "fact_written"
    ]


def test_the_page_reconnects_after_the_server_is_killed(visit, tmp_path):
    with Deployment(tmp_path) as site:
        server = site.serve()
        ada, bo = server.player("Ada"), server.player("Bo")
        match = ada.begin("rainbow-world", seed="restart", guests=[bo])
        writer, reader = visit(ada).sit_at(match), visit(bo).sit_at(match)
        for visitor in (writer, reader):
            visitor.allow_failed_request("net::ERR_")

        server.kill()
        expect(reader.find(".notice.offline")).to_be_visible()
        writer.field("Your card").fill("Written in the dark.")
        with writer.moving():
            writer.button("Lay the card").click()
            server.start()

        expect(reader.find(".card .text")).to_have_text("Written in the dark.")
        reader.confirm(reader.button("Award a candy to card 1"))
        writer.sees(reader.version)
        for visitor in (writer, reader):
            expect(visitor.find(".notice.offline")).to_have_count(0)
            expect(visitor.find(".log p")).to_have_count(visitor.version)
        assert facts(ada, match) == ["Written in the dark."]


def test_a_move_whose_answer_is_lost_is_sent_again_and_made_once(visit, server, ada, bo):
    match = ada.begin("rainbow-world", seed="lost", guests=[bo])
    visitor = visit(ada).sit_at(match)
    visitor.allow_failed_request("net::ERR_CONNECTION_RESET")

    def deliver_and_lose_the_answer(route):
        request = route.request
        assert server.http.post(request.url, headers=request.headers, content=request.post_data).is_success
        route.abort("connectionreset")

    visitor.page.route("**/moves?*", deliver_and_lose_the_answer, times=1)
    visitor.field("Your card").fill("Only once.")
    with visitor.page.expect_response("**/moves?*") as second:
        visitor.move(visitor.button("Lay the card"))
    assert second.value.headers["idempotent-replay"] == "true"
    assert facts(ada, match) == ["Only once."]


def test_a_hidden_tab_frees_its_connection_and_catches_up_when_shown(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="hidden", guests=[bo])
    visitor = visit(ada).sit_at(match)
    write = partial(bo.post, f"/matches/{match['id']}/moves")
    visitor.sees(write({"type": "write_fact", "text": "Seen at once."})["match"]["version"])

    with visitor.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        visitor.page.evaluate(SET_HIDDEN, True)
    write({"type": "pause", "reason": "Seen later."})
    visitor.page.evaluate(SET_HIDDEN, False)
    expect(visitor.find(".paused")).to_contain_text("Seen later.")


def test_someone_who_is_removed_is_told(visit, ada, bo):
    match = ada.post("/matches", {"game": "rainboard", "seed": "removed"})
    bo.post("/matches/join", {"code": match["code"]})
    host, guest = visit(ada).sit_at(match), visit(bo).sit_at(match)
    guest.allow_failed_request("404")
    expect(host.ask("Remove Bo")).to_contain_text("Bo can read nothing newer")
    host.agree()
    expect(guest.find("h1")).to_have_text("You are no longer at this table")
    expect(guest.find("main")).to_contain_text("you have been removed")


def test_the_banner_gives_the_servers_reason_while_a_match_is_unavailable(visit, ada):
    match = ada.post("/matches", {"game": "rainboard"})
    visitor = visit(ada)
    visitor.allow_failed_request("503")
    problem = {"status": 503, "code": "unavailable", "detail": "This server lacks these rules."}
    visitor.page.route(f"**/matches/{match['id']}?*", lambda route: route.fulfill(status=503, json=problem))
    visitor.open(f"/match/{match['id']}")
    expect(visitor.find(".notice.offline")).to_contain_text("This server lacks these rules.")
