"""The pages that lead to a match: home, an invite, and the form that creates one."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def call_off(host, match):
    host.post(f"/matches/{match['id']}/resign")
    return match


def test_home_leads_to_every_match_and_keeps_its_length_when_one_changes(visit, ada, bo):
    oldest, *_ = [call_off(ada, ada.post("/matches", {"game": "rainboard"})) for _ in range(13)]
    own = [ada.post("/matches", {"game": "rainboard"}) for _ in range(13)]
    public = [bo.post("/matches", {"game": "rainboard", "visibility": "public"}) for _ in range(13)]
    visitor = visit(ada).open()
    expect(visitor.field("Your matches").get_by_role("link")).to_have_count(13)
    for label, match in [("More finished matches", oldest), ("More with a free seat", public[0])]:
        link = visitor.find(f'a[href$="{match["id"]}"]')
        expect(link).to_have_count(0)
        visitor.press(visitor.button(label))
        expect(link).to_be_focused()

    call_off(ada, own[0])
    for match in public:
        call_off(bo, match)
    visitor.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(link).to_have_count(0)
    expect(visitor.field("Finished").get_by_role("link")).to_have_count(14)


def test_an_invite_without_a_seat_says_why_and_leads_on(visit, ada, bo, cy):
    lobby = ada.post("/matches", {"game": "rainboard", "max_seats": 2})
    visitor = visit(cy, device=PHONE).open(f"/join/{lobby['code']}")
    visitor.allow_failed_request("404|409")
    visitor.button("Take a seat").wait_for()
    bo.post("/matches/join", {"code": lobby["code"]})
    visitor.button("Take a seat").click()
    expect(visitor.find("h1")).to_have_text("This match of Rainboard is full")

    started = ada.begin("rainboard", seed=None, guests=[bo], visibility="public")
    over = ada.begin("rainboard", seed="invite", guests=[bo])
    bo.post(f"/matches/{over['id']}/resign")
    called_off = call_off(ada, ada.post("/matches", {"game": "rainboard"}))
    for match, why in [(called_off, "was called off"), (over, "is over"), (started, "has started")]:
        visitor.open(f"/join/{match['code']}")
        expect(visitor.find("h1")).to_have_text(f"This match of Rainboard {why}")
        expect(visitor.page.get_by_role("link", name="Start your own match")).to_be_visible()
        assert visitor.button("Take a seat").count() == 0
    assert_accessible(visitor)
    visitor.page.get_by_role("link", name="Watch it").click()
    assert visitor.match_id == started["id"]
    expect(visitor.open("/join/2222-2222").find("h1")).to_have_text("This invite does not work")


def test_a_sign_in_link_in_a_new_tab_leads_both_tabs_back_to_the_invite(visit, ada, bo):
    visitor = visit().open(f"/join/{ada.post('/matches', {'game': 'rainboard'})['code']}")
    visitor.page.get_by_role("link", name="Sign in first").click()
    expect(visitor.find("main")).to_contain_text("back at your invitation")
    tab = visitor.context.new_page()
    tab.goto(bo.post("/players/me/device-codes")["link"])
    tab.get_by_role("button", name="Sign in").click()
    for page in (tab, visitor.page):
        expect(page.locator("h1")).to_have_text("You are invited to Rainboard")
        expect(page.locator("a.account")).to_have_text("Bo")


def test_solo_play_starts_from_the_create_page(visit, ada):
    visitor = visit(ada)
    for game, opponents, kinds in [
        ("lords-of-color", "automata", ["human", "automaton", "automaton"]),
        ("rainboard", "bots", ["human", "bot"]),
    ]:
        visitor.open(f"/new/{game}").button(f"Solo against {opponents}").click()
        visitor.button("Start playing").click()
        match = ada.match(visitor.match_id)
        assert (match["status"], [seat["kind"] for seat in match["seats"]]) == ("active", kinds)


def test_an_invalid_option_opens_its_section_and_says_what_is_wrong(visit, ada):
    visitor = visit(ada, device=PHONE).open("/new/rainbow-world")
    visitor.allow_failed_request("400")
    rules, candies = (visitor.find("summary", has_text=text) for text in ("Rule options", "Candy names"))
    cards, error = visitor.find("[name=cards]"), visitor.find(".field-error")
    rules.click()
    cards.fill("1")
    candies.click()
    visitor.find("[name=red]").fill("green")
    candies.click()
    rules.click()

    visitor.button("Open the table").click()
    expect(cards).to_be_focused()
    expect(error).to_contain_text("2")
    cards.fill("2")
    expect(error).to_have_count(0)

    # Only the server knows this rule.
    rules.click()
    visitor.button("Open the table").click()
    expect(visitor.find("[name=red]")).to_be_focused()
    expect(error).to_contain_text("can't have the same name")
    assert_accessible(visitor)
