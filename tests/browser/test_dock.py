"""What a match's page keeps in view: the prompt, the latest happening, the clock and new talk."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import DESKTOP, SMALL_PHONE

pytestmark = pytest.mark.tools

CLOCK_AN_HOUR_FAST = "{ const now = Date.now; Date.now = () => now() + 3_600_000; }"


@pytest.fixture
def large_world(ada, bo):
    match = ada.begin("rainbow-world", seed="large", guests=[bo])
    for number in range(28):
        fact = {"type": "write_fact", "text": f"Fact {number}."}
        [ada, bo][number % 2].post(f"/matches/{match['id']}/moves", fact)
    return match


def scroll_to(visitor, share):
    return visitor.page.evaluate("share => (scrollTo(0, share * document.body.scrollHeight), scrollY)", share)


def test_the_dock_is_in_view_wherever_the_page_is_and_covers_neither_its_end_nor_the_focus(
    visit, ada, large_world
):
    visitor = visit(ada, device=SMALL_PHONE).sit_at(large_world)
    dock = visitor.find(".dock")
    while visitor.find(".hint").count():
        visitor.button("Got it").click()
    for device in (SMALL_PHONE, DESKTOP):
        visitor.page.set_viewport_size(device["viewport"])
        for share in (0, 0.5, 1):
            scroll_to(visitor, share)
            controls = dock.get_by_role("button").filter(has_not_text="Skip").all()
            visitor.has_in_view(dock.locator(".happening"), dock.locator(".asking"), *controls)
        visitor.has_in_view(visitor.find("#app > footer a").last)
        assert dock.bounding_box()["height"] <= 0.4 * device["viewport"]["height"] + 1
        visitor.find(".play").focus()
        for _ in range(12):
            visitor.page.keyboard.press("Tab")
            visitor.has_in_view(visitor.find(":focus"))


def test_new_talk_is_shown_and_answered_without_losing_ones_place(visit, ada, bo, large_world):
    messages = f"/matches/{large_world['id']}/messages"
    visitor = visit(ada, device=SMALL_PHONE).sit_at(large_world)
    # The Talk tab is the open one, but far below the screen.
    visitor.button("Open Talk").click()
    visitor.button("Back to the board").click()
    place = scroll_to(visitor, 0.4)
    bo.post(messages, {"text": "Is salt money?"})
    visitor.has_in_view(visitor.find(".new-talk", has_text="Is salt money?"))

    visitor.button("Open Talk, 1 new").click()
    visitor.has_in_view(visitor.find(".talk li"), visitor.button("Send"))
    fetched = []
    visitor.page.on("request", lambda request: "/messages?" in request.url and fetched.append(request.url))
    visitor.page.get_by_role("textbox", name="Message").fill("It is.")
    visitor.press(visitor.button("Send"))
    bo.post(messages, {"text": "Good."})
    expect(visitor.find(".talk li p")).to_have_text(["Good.", "It is.", "Is salt money?"])
    assert fetched
    assert all(re.search("after=[1-9]", url) for url in fetched), fetched

    visitor.button("Back to the board").click()
    expect(visitor.button("Open Talk")).to_be_focused()
    assert visitor.page.evaluate("scrollY") == place


def test_the_clock_runs_by_the_servers_time_and_a_timeout_is_told_before_and_after(visit, ada, bo):
    def begin(turn_seconds):
        return ada.begin("rainboard", seed="clock", guests=[bo], turn_seconds=turn_seconds)

    hurried, calm = begin(5), begin(600)
    visitor = visit([ada, bo][calm["waiting_for"][0]], device=SMALL_PHONE)
    visitor.page.add_init_script(CLOCK_AN_HOUR_FAST)
    clock = visitor.sit_at(calm).find(".clock")
    expect(clock).to_have_text(re.compile(r"^[5-9]:\d\d left"))
    expect(clock).not_to_have_text(clock.inner_text())
    visitor.has_in_view(clock, visitor.find(".dock").get_by_text("a bot makes this move for you"))

    visitor.sit_at(hurried)
    visitor.has_in_view(visitor.find(".timed-out", has_text="Time ran out. A bot played for"))


def test_a_past_or_finished_position_never_says_your_turn(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="past", guests=[bo])
    bo.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "It rains."})
    visitor = visit(ada).sit_at(match)
    expect(visitor.page).to_have_title(re.compile("Your turn"))

    def says_instead(words):
        expect(visitor.find(".dock .asking")).to_contain_text(words)
        assert "your turn" not in (visitor.page.title() + visitor.match.inner_text()).lower()

    visitor.button("One step back").click()
    says_instead("Looking back")
    visitor.button("Back to now").click()
    bo.post(f"/matches/{match['id']}/resign")
    says_instead(ada.match(match["id"])["outcome_text"])
    visitor.button("Play again…").click()
    expect(visitor.find(".result")).to_be_focused()


def test_every_panel_is_accessible_and_fits_a_phone_with_the_longest_names(visit, server):
    host, guest = server.player("W" * 40), server.player("M" * 40)
    match = host.post("/matches", {"game": "rainboard", "seed": "long", "turn_seconds": 600})
    path = f"/matches/{match['id']}"
    guest.post("/matches/join", {"code": match["code"]})
    guest.post(f"{path}/messages", {"text": "x" * 200})
    visitor = visit(host, device=SMALL_PHONE).sit_at(match)

    def check():
        assert visitor.fits_the_screen()
        for box in visitor.find(".dock, .deciding, .side-body, .side-body ol, dialog").all():
            assert box.evaluate("node => node.scrollWidth <= node.clientWidth"), box
        assert_accessible(visitor)

    visitor.has_in_view(visitor.button("Start the match"))
    check()
    visitor.find(".lobby").get_by_role("button", name="Remove").click()
    check()
    visitor.button("Cancel").click()
    host.post(f"{path}/start")
    guest.post(f"{path}/resign")
    visitor.find(".result").wait_for()
    check()
    visitor.page.get_by_role("button", name="More:").click()
    for name in ("Talk", "Seats", "Help", "Audit"):
        visitor.tab(name)
        check()
