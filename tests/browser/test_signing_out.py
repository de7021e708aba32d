"""What open pages do when their player is renamed, signed out, revoked or erased."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.system.servers import Player

pytestmark = pytest.mark.tools

SIGNED_OUT = "This browser has been signed out"
SHOW_TAB = "document.dispatchEvent(new Event('visibilitychange'))"
STORED = "JSON.stringify([{...localStorage}, {...sessionStorage}])"


def another_device(player):
    made = player.post("/players/me/tokens", {"label": "Phone"})
    return Player(player.server, player.id, made["token"])


def revoke(device):
    [own] = [token for token in device.get("/players/me/tokens")["results"] if token["current"]]
    assert device.request("DELETE", f"/players/me/tokens/{own['id']}").is_success


def test_a_revoked_device_is_told_and_signing_in_leads_back(visit, ada):
    match, phone = ada.post("/matches", {"game": "rainboard"}), another_device(ada)
    visitor = visit(phone).open("/new/rainboard")
    visitor.allow_failed_request("401")

    def is_told_and_signs_in_again():
        expect(visitor.find("h1")).to_have_text(SIGNED_OUT)
        visitor.field("Recovery token").fill(ada.token)
        visitor.press(visitor.button("Sign in"))
        token = visitor.page.evaluate("JSON.parse(localStorage['tabletop.player']).token")
        return Player(ada.server, ada.id, token)

    # A page with no stream, which nobody touches.
    visitor.button("Open the table").wait_for()
    revoke(phone)
    visitor.page.evaluate(SHOW_TAB)
    phone = is_told_and_signs_in_again()
    expect(visitor.find("h1")).to_have_text("Rainboard")

    # A request of the page itself.
    revoke(phone)
    visitor.open(f"/match/{match['id']}")
    phone = is_told_and_signs_in_again()
    expect(visitor.find(".lobby")).to_contain_text("Ada")

    # A stream, which any change wakes.
    revoke(phone)
    ada.post(f"/matches/{match['id']}/bots", {"level": "easy"})
    expect(visitor.find("h1")).to_have_text(SIGNED_OUT)
    assert "You are signed in" not in visitor.find("body").inner_text()
    assert_accessible(visitor)


def test_new_names_and_an_erasure_reach_open_pages(visit, ada, bo):
    match = bo.begin("rainboard", seed="names", guests=[ada])
    bo.post(f"/matches/{match['id']}/resign")
    visitor = visit(ada).open()
    visitor.allow_failed_request("401")
    finished = visitor.field("Finished")
    expect(finished).to_contain_text("Bo and Ada")
    account = visitor.context.new_page()
    account.goto(f"{visitor.server.url}/#/account")
    account.get_by_label("Your name").fill("Adele")
    account.get_by_role("button", name="Rename").click()
    expect(visitor.find("a.account")).to_have_text("Adele")
    expect(finished).to_contain_text("Bo and Adele")

    bo.request("DELETE", "/players/me")
    ada.request("PATCH", "/players/me", json={"name": "Addie"})
    account.evaluate(SHOW_TAB)
    expect(account.get_by_label("Your name")).to_have_value("Addie")
    expect(finished).to_contain_text("and Addie")
    expect(finished).not_to_contain_text("Bo")

    ada.request("DELETE", "/players/me")
    account.evaluate(SHOW_TAB)
    for page in (account, visitor.page):
        expect(page.locator("h1")).to_have_text(SIGNED_OUT)
        assert "Addie" not in page.content() + page.evaluate(STORED)


def test_a_draft_of_the_first_release_is_kept_until_any_tab_signs_out(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="draft", guests=[bo])
    visitor = visit(ada)
    visitor.page.goto(f"{visitor.server.url}/manifest.json")
    visitor.allow_failed_request("404")  # Chromium asks for /favicon.ico there.
    visitor.page.evaluate(
        "(key) => sessionStorage[key] = JSON.stringify({text: 'A secret', color: null, covers: null})",
        f"tabletop.draft.{match['id']}",
    )
    expect(visitor.sit_at(match).field("Your card")).to_have_value("A secret")

    account = visitor.context.new_page()
    visitor.allow_failed_request("401")
    account.goto(f"{visitor.server.url}/#/account")
    account.get_by_role("button", name="Sign out").click()
    account.get_by_role("button", name="Sign out anyway").click()
    expect(account.locator("h1")).to_have_text("Pull up a chair.")
    expect(visitor.find("h1")).to_have_text(SIGNED_OUT)
    assert "A secret" not in visitor.page.evaluate(STORED) + account.evaluate(STORED)
