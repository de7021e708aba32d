"""Sharing a match with a referee."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

DEAD = "This link does not work"


def write(player, match, text):
    player.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": text})


def test_a_guest_shares_a_match_and_the_host_revokes_the_link(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="shared", guests=[bo])
    host, guest, referee = (
        visit(ada).sit_at(match),
        visit(bo, device=PHONE).sit_at(match),
        visit(device=PHONE),
    )
    guest.tab("Seats")
    guest.ask("Share with a referee")
    guest.agree()
    link = guest.page.get_by_role("textbox", name="Shared link").input_value()
    expect(guest.find(".shares")).to_contain_text("Expires")
    expect(host.find(".sharing")).to_contain_text("Bo")
    assert guest.fits_the_screen()

    addresses = []
    referee.page.on("request", lambda request: addresses.append(request.url.partition("#")[0]))
    referee.page.goto(link)
    expect(referee.find(".sharing")).to_contain_text("as a spectator")
    write(ada, match, "Salt is money.")
    expect(referee.find(".game")).to_contain_text("Salt is money.")
    expect(referee.page.get_by_role("button", name="Talk")).to_have_count(0)
    referee.page.get_by_role("button", name="More:").click()
    referee.tab("Audit")
    referee.has_in_view(referee.button("Full log (JSON)"), referee.button("Spreadsheet (CSV)"))
    with referee.page.expect_download() as download:
        referee.button("Full log (JSON)").click()
    assert json.loads(download.value.path().read_text())["events"][0]["match"] == match["id"]
    kept = referee.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert link.rpartition("/")[2] not in kept + str(addresses)

    referee.allow_failed_request("401")
    host.tab("Seats")
    host.ask("Revoke")
    host.agree()
    expect(referee.find("h1")).to_have_text(DEAD)
    expect(guest.find(".sharing, .shares")).to_have_count(0)


def test_a_signed_in_player_is_a_spectator_through_a_link_and_stays_signed_in(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="shared", guests=[bo])
    made = bo.post(f"/matches/{match['id']}/shares")
    host = visit(ada)
    host.allow_failed_request("401")
    host.page.goto(made["link"])
    expect(host.find(".sharing")).to_contain_text("as a spectator")
    expect(host.tab("Seats").locator(".seats")).to_be_visible()
    expect(host.find(".side-body").locator("button, input")).to_have_count(0)

    host.open(f"/match/{match['id']}")
    expect(host.find(".sharing")).to_contain_text("Shared by")
    bo.request("DELETE", f"/matches/{match['id']}/shares/{made['id']}").raise_for_status()
    for link in (made["link"], made["link"].rpartition("/")[0]):
        host.open().page.goto(link)
        expect(host.find("h1")).to_have_text(DEAD)
    host.page.reload()
    expect(host.find(".account")).to_have_text("Ada")
