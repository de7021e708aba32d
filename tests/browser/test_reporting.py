import pytest
from playwright.sync_api import expect

from tests.browser.reporting import file_report
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

MARKUP = "<b>Rude</b> words"


@pytest.fixture
def world(ada, bo):
    """A world in which Bo has written a card and a message."""
    match = ada.begin("rainbow-world", seed="reports", guests=[bo])
    bo.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "Rude card"})
    bo.post(f"/matches/{match['id']}/messages", {"text": MARKUP})
    return match


def reports_from(visitor):
    """A list that collects the bodies of the reports that the page sends."""
    sent = []
    visitor.page.on(
        "request", lambda each: each.url.endswith("/reports") and sent.append(each.post_data_json)
    )
    return sent


def test_a_card_a_name_and_a_message_are_reported_from_a_phone(visit, world, ada, bo):
    host = visit(ada, device=PHONE).sit_at(world)
    sent = reports_from(host)
    file_report(host, host.find('[data-card="1"]'), "See this")
    file_report(host, host.tab("Seats").locator("li", has_text="Bo"))
    message = host.tab("Talk").locator("li", has_text=MARKUP)
    assert host.fits_the_screen()
    file_report(host, message, block=True)
    expect(message).to_have_count(0)
    card, name, talk = sent
    assert ada.events(world["id"])[card["version"] - 1]["sealed"]["text"] == "Rude card"
    assert (card["comment"], name["player"], talk["kind"]) == ("See this", bo.id, "message")


def test_a_block_hides_talk_until_it_is_lifted_on_the_account_page(visit, world, ada):
    host = visit(ada).sit_at(world)
    host.tab("Talk").get_by_role("button", name="Block").click()
    host.agree()
    expect(host.find(".talk li")).to_have_count(0)
    expect(host.find(".side-body")).to_contain_text(
        "You don't see the talk of players whom you have blocked."
    )
    host.open("/account")
    host.press(host.page.get_by_role("button", name="Unblock"))
    expect(host.find("main")).to_contain_text("You have blocked nobody.")
    expect(host.sit_at(world).tab("Talk")).to_contain_text(MARKUP)


def test_a_guest_reports_the_title_and_after_being_removed_the_host(visit, ada, bo):
    match = ada.post("/matches", {"game": "rainboard"})
    bo.post("/matches/join", {"code": match["code"]})
    ada.request("PATCH", f"/matches/{match['id']}", json={"title": "Rude title"})
    guest = visit(bo).sit_at(match)
    guest.allow_failed_request("404")
    file_report(guest, guest.find(".match-head"))
    ada.request("DELETE", f"/matches/{match['id']}/seats/1")
    expect(guest.find("h1")).to_have_text("You are no longer at this table")
    file_report(guest, guest.find("main"), block=True)
    assert [each["player"]["id"] for each in bo.get("/players/me/blocks")["results"]] == [ada.id]
