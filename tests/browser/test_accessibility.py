"""Every page but a match's own, on a phone and with the longest names. The boards' tests check those."""

import pytest

from tests.browser.axe import assert_accessible, faults
from tests.browser.test_verifying import path_of
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

LONG_NAME = "W" * 40


def check(visitor, landmark):
    landmark.first.wait_for()
    assert visitor.fits_the_screen(), visitor.page.url
    assert_accessible(visitor)


def check_page(visitor, path, heading):
    check(visitor.open(path), visitor.page.get_by_role("heading", name=heading))


def test_the_check_finds_faults(visit):
    page = visit().page
    page.set_content('<html lang="en"><title>Faults</title><button></button><p style="color: #ddd">Faint</p>')
    assert {fault.partition(":")[0] for fault in faults(page)} == {"button-name", "color-contrast"}


def test_a_strangers_pages(visit, server):
    host = server.player(LONG_NAME)
    match = host.post("/matches", {"game": "rainboard"})
    host.request("PATCH", f"/matches/{match['id']}", json={"title": LONG_NAME, "description": LONG_NAME * 3})
    visitor = visit(device=PHONE)
    for path, heading in [
        ("/", "Pull up a chair."),
        ("/new/lords-of-color", "Lords of Color"),
        (f"/join/{match['code']}", "You are invited"),
        ("/account", "Sign in"),
        ("/welcome/code", "Welcome to the club"),
        ("/shared/nothing", "This link does not work"),
    ]:
        check_page(visitor, path, heading)
    visitor.page.goto(f"{server.url}/verify")
    visitor.find("[name=log]").set_input_files(path_of("rainboard"))
    check(visitor, visitor.find(".verdict"))


def test_a_players_pages_and_dialogs(visit, server):
    player, other = server.player(LONG_NAME), server.player("M" * 40)
    match = player.begin("rainboard", seed=None, guests=[other])
    other.post(f"/matches/{match['id']}/resign")
    player.request("PATCH", f"/matches/{match['id']}", json={"title": LONG_NAME})
    player.begin("rainbow-world", seed="axe", guests=[other])
    player.post("/players/me/tokens", {"label": LONG_NAME})
    player.post("/players/me/blocks", {"player": other.id})
    visitor = visit(player, device=PHONE)
    for path, heading in [
        ("/", "Your matches"),
        ("/search", "Find matches"),
        (f"/dice/{match['id']}", "How the dice fell"),
        (f"/player-dice/{player.id}", "Dice of"),
        ("/sign-in/code", "Sign in on this device?"),
    ]:
        check_page(visitor, path, heading)

    visitor.open("/account").press(visitor.button("Add a device"))
    visitor.press(visitor.button("Make a recovery token"))
    check(visitor, visitor.field("New recovery token"))
    for name in ("Sign out", "Erase my account"):
        check(visitor, visitor.ask(name))
        visitor.button("Cancel").click()


def test_the_api_docs_with_an_operation_tried_out(visit, server):
    visitor = visit(device=PHONE)
    visitor.page.goto(f"{server.url}/api/docs")
    sign_up = visitor.find("#operations-players-create_player")
    sign_up.get_by_text("create_player").click()
    sign_up.get_by_text("Try it out").click()
    sign_up.locator("textarea").fill('{"name": "Dora"}')
    sign_up.get_by_text("Execute").click()
    check(visitor, sign_up.locator(".live-responses-table").get_by_text('"token"'))
