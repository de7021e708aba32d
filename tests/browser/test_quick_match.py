"""Waiting for a quick match, and the choices of a rated one."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import SMALL_PHONE

pytestmark = pytest.mark.tools

QUEUE = "**/api/v1/queue"
WISH = {"game": "rainboard", "seats": 2, "rated": False}


@pytest.fixture(autouse=True)
def _empty_queue(ada, bo):
    yield
    for player in (ada, bo):
        player.request("DELETE", "/queue")


def start_waiting(visitor):
    visitor.open("/quick/rainboard").press(visitor.button("Find a match"))
    expect(visitor.find(".queue")).to_contain_text("Looking for players")
    return visitor


def test_a_wait_lasts_over_pages_a_reload_and_an_outage_and_leads_to_the_match_once(visit, ada, bo):
    visitor = visit(ada, device=SMALL_PHONE).open()
    visitor.allow_failed_request("ERR_FAILED")
    visitor.page.get_by_role("link", name="Find players").click()
    visitor.button("Rainboard").click()
    visitor.field("Fill with bots").check()
    visitor.page.get_by_role("checkbox", name=re.compile("^Rated")).check()
    expect(visitor.field("Fill with bots")).to_be_disabled()
    visitor.field("Allow outside bots").check()
    assert_accessible(visitor)
    visitor.press(visitor.button("Find a match"))
    entry = ada.get("/queue")
    assert (entry["rated"], entry["allow_bots"], entry["bots_after_seconds"]) == (True, True, None)

    visitor.page.get_by_role("link", name="Back to the games").click()
    visitor.page.reload()
    expect(visitor.find(".queue [role=status]")).to_contain_text("Rainboard · 2 players · rated")
    expect(visitor.field("Time waited")).to_have_text(re.compile(r"^\d:(?!00)\d\d$"))
    assert visitor.fits_the_screen()
    assert_accessible(visitor)

    visitor.page.route(QUEUE, lambda route: route.abort())
    visitor.find(".notice.offline").wait_for()
    bo.post("/queue", WISH | {"rated": True})
    visitor.page.unroute(QUEUE)
    assert visitor.match_id == ada.get("/queue")["match"]
    expect(visitor.find(".match-head")).to_contain_text("Rated")

    visitor.page.get_by_role("link", name="Rainbow Tabletop").click()
    visitor.page.reload()
    expect(visitor.page.get_by_role("region", name="Your matches")).to_contain_text("Rated")
    expect(visitor.find(".queue")).to_have_text("")


def test_tabs_share_a_wait_and_only_one_of_them_goes_to_the_match(visit, ada, bo):
    visitor = visit(ada).open()
    visitor.allow_failed_request("404")
    other = visitor.context.new_page()
    other.goto(visitor.page.url)
    start_waiting(visitor)
    other.get_by_role("button", name="Cancel the quick match").click()
    expect(visitor.button("Find a match")).to_be_visible()
    expect(visitor.find(".queue")).to_have_text("")
    assert ada.request("GET", "/queue").status_code == 404

    start_waiting(visitor)
    expect(other.locator(".queue")).to_contain_text("Looking for players")
    bo.post("/queue", WISH)
    for page in (visitor.page, other):
        expect(page.locator(".queue")).to_have_text("")
    places = [page.evaluate("location.hash") for page in (visitor.page, other)]
    assert places.count(f"#/match/{ada.get('/queue')['match']}") == 1


def test_a_lost_entry_is_told_and_a_cancel_that_comes_too_late_leads_to_the_match(visit, ada, bo):
    visitor = start_waiting(visit(ada))
    visitor.allow_failed_request("404|409")
    ada.request("DELETE", "/queue")
    expect(visitor.find(".queue [role=status]")).to_contain_text("You are no longer in the queue")
    visitor.press(visitor.button("Look again"))

    def seat_before_the_cancel(route):
        if route.request.method == "DELETE":
            bo.post("/queue", WISH)
        route.continue_()

    visitor.page.route(QUEUE, seat_before_the_cancel)
    visitor.button("Cancel the quick match").click()
    expect(visitor.find(".notice")).to_contain_text("too late to cancel")
    assert visitor.match_id == bo.get("/queue")["match"]


def test_a_rated_table_has_no_bots_or_takebacks_and_resigning_names_its_cost(visit, ada, bo):
    visitor = visit(ada).open("/new/rainboard")
    rated, takebacks = (visitor.find(f"[name={name}]") for name in ("rated", "takebacks"))
    takebacks.check()
    rated.check()
    expect(takebacks).to_be_disabled()
    visitor.find("[name=bots]").select_option("1")
    expect(rated).to_be_disabled()
    expect(takebacks).to_be_checked()
    visitor.find("[name=bots]").select_option("0")
    visitor.press(visitor.button("Open the table"))

    match = ada.match(visitor.match_id)
    assert (match["rated"], match["takebacks"]) == (True, False)
    bo.post("/matches/join", {"code": match["code"]})
    ada.post(f"/matches/{match['id']}/start")
    visitor.find(".game").wait_for()
    visitor.tab("Seats")
    expect(visitor.ask("Resign")).to_contain_text("You come last")
