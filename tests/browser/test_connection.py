import re
from datetime import UTC, datetime, timedelta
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


def first_offer(player, match, kind):
    offers = player.get(f"/matches/{match['id']}/legal-moves")["moves"]
    return next((each["move"] for each in offers if each["move"]["type"] == kind), None)


def test_a_bid_is_sent_again_after_a_conversion_but_not_in_a_later_turn(visit, server, ada, bo, cy):
    players = [ada, bo, cy]
    match = ada.begin("lords-of-color", seed="stale", guests=players[1:])
    moves = f"/matches/{match['id']}/moves"

    def bid(action):
        player = players[ada.match(match["id"])["waiting_for"][0]]
        token = player.match(match["id"])["state"]["your_tokens"][0]
        player.post(moves, {"type": "bid", "action": action, "token": token})

    # A round of bids on this action gives every lord pigments to convert, and asks no question.
    for _ in range(12):
        bid(2)
    bidder = players[ada.match(match["id"])["waiting_for"][0]]
    other = next(each for each in players if each is not bidder and first_offer(each, match, "convert"))
    visitor = visit(bidder).sit_at(match)
    visitor.allow_failed_request("409")
    visitor.find(".move-on").click()

    def bid_while(happening):
        def delay(route):
            happening()
            route.continue_()

        visitor.page.route("**/moves?*", delay, times=1)
        visitor.find('[data-action="5"]').click()
        visitor.press(visitor.find(".dock .confirm"))
        return [each["action"] for each in bidder.match(match["id"])["state"]["bids"]]

    assert bid_while(lambda: other.post(moves, first_offer(other, match, "convert"))) == [5]
    expect(visitor.find(".notice.bad")).to_have_count(0)

    bid(1)
    bid(1)
    visitor.sees(bidder.match(match["id"])["version"])
    assert bid_while(lambda: (bid(2), bid(2), bid(2))) == [5, 1, 1, 2, 2, 2]
    expect(visitor.find(".notice.bad")).to_contain_text("The match moved on")


def test_seven_windows_all_load_and_stay_current(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="windows", guests=[bo])
    visitor = visit(ada).sit_at(match)
    pages = [visitor.page]
    for _ in range(6):
        pages.append(visitor.context.new_page())
        pages[-1].goto(visitor.page.url)
        pages[-1].locator(".match").wait_for()
    bo.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "Seen in each."})
    for page in pages:
        expect(page.locator(".card .text")).to_have_text("Seen in each.")


def test_a_hidden_tab_learns_of_its_turn(visit, ada, bo):
    match = ada.begin("rainboard", seed="hidden", guests=[bo])
    mover, waiter = (ada, bo) if match["waiting_for"] == [0] else (bo, ada)
    visitor = visit(waiter)
    visitor.page.clock.install()
    with visitor.page.expect_response("**/stream?*"):
        visitor.sit_at(match)
    with visitor.page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        visitor.page.evaluate(SET_HIDDEN, True)
    mover.post(f"/matches/{match['id']}/moves", first_offer(mover, match, "place_obstacle"))
    visitor.page.clock.fast_forward(15_000)
    expect(visitor.page).to_have_title(re.compile("^Your turn"))


def test_only_new_talk_is_fetched_and_a_changed_name_reaches_the_log_and_the_talk(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="names", guests=[bo])
    path = f"/matches/{match['id']}"
    visitor = visit(ada).sit_at(match)
    talk = visitor.tab("Talk")
    bo.post(f"{path}/messages", {"text": "One."})
    expect(talk).to_contain_text("One.")
    with visitor.page.expect_request("**/messages?*after=1"):
        bo.post(f"{path}/messages", {"text": "Two."})
    expect(talk.locator("li p")).to_have_text(["Two.", "One."])

    assert bo.request("PATCH", "/players/me", json={"name": "Zebedee"}).is_success
    expect(talk.locator("li").last).to_contain_text("Zebedee")
    expect(visitor.tab("Log")).to_contain_text("Zebedee")
    assert bo.request("DELETE", "/players/me").is_success
    expect(visitor.find("main")).not_to_contain_text("Zebedee")


def test_a_clock_counts_by_the_servers_time(visit, ada, bo):
    match = ada.begin("rainboard", seed="clock", guests=[bo], turn_seconds=3000)
    visitor = visit(ada)
    visitor.page.clock.set_system_time(datetime.now(UTC) + timedelta(hours=5))
    expect(visitor.sit_at(match).find(".countdown").first).to_have_text(re.compile(r"^(4\d|50):\d\d$"))
