import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_rainbow_world import write
from tests.browser.visitor import PHONE
from tests.system.servers import Deployment, Player

pytestmark = pytest.mark.tools


def device_code(player):
    return player.post("/players/me/device-codes")


def is_signed_in_as(visitor, name):
    expect(visitor.find("a.account")).to_have_text(name)


def test_a_guest_carries_on_in_the_same_seat_on_another_device(visit, ada):
    match = ada.post("/matches", {"game": "rainbow-world", "seed": "devices"})
    laptop = visit().open(f"/join/{match['code']}")
    laptop.field("Your name").fill("Guest")
    laptop.button("Take a seat").click()
    laptop.match.wait_for()
    guest = ada.post(f"/matches/{match['id']}/start")["seats"][1]["player"]["id"]
    laptop.open("/account").button("Add a device").click()
    expect(laptop.page.get_by_role("img", name="QR code")).to_be_visible()
    link = laptop.field("Sign-in link").input_value()
    assert link.endswith(f"/#/sign-in/{laptop.find('.device-code code').text_content()}")

    phone = visit(device=PHONE)
    phone.page.goto(link)
    phone.button("Sign in").click()
    is_signed_in_as(phone, "Guest")
    phone.find(f'a.entry[href$="{match["id"]}"]').click()
    write(phone, "The sea is sweet.")
    assert ada.events(match["id"])[-1]["command"]["player"] == guest
    expect(laptop.find(".device-code")).to_have_count(0)
    expect(laptop.field("Devices").get_by_role("listitem")).to_have_count(2)


def test_opening_a_link_neither_uses_its_code_nor_keeps_it_in_the_history(visit, ada, server):
    made, preview = device_code(ada), visit()
    preview.page.goto(made["link"])
    preview.button("Sign in").wait_for()
    history = preview.page.evaluate("navigation.entries().map((entry) => entry.url)")
    assert history == [f"{server.url}/#/sign-in"]
    assert ada.post("/sign-in/device-code", {"code": made["code"]})["id"] == ada.id


def test_a_link_asks_before_it_replaces_a_player(visit, ada, bo):
    visitor = visit(bo)
    visitor.allow_failed_request("401")
    visitor.open("/sign-in/WRONG")
    visitor.press(visitor.button("Switch player"))
    expect(visitor.find(".notice.bad")).to_contain_text("wrong, used or expired")
    visitor.page.get_by_role("link", name="Cancel").click()
    visitor.find(".home").wait_for()

    visitor.page.goto(device_code(ada)["link"])
    expect(visitor.find("main")).to_contain_text(re.compile("signed in as Bo.*your last way in"))
    is_signed_in_as(visitor, "Bo")
    visitor.button("Switch player").click()
    is_signed_in_as(visitor, "Ada")
    assert bo.request("GET", "/players/me").status_code == 401


def test_signing_in_from_an_invite_leads_back_to_it(visit, ada, bo):
    visitor = visit().open(f"/join/{ada.post('/matches', {'game': 'rainboard'})['code']}")
    visitor.page.get_by_role("link", name="Sign in first").click()
    visitor.field("Device code").fill(device_code(bo)["code"].lower())
    visitor.button("Use the code").click()
    visitor.button("Take a seat").click()
    expect(visitor.find(".lobby")).to_contain_text("Bo")


def test_the_link_of_a_private_match_offers_to_sign_in_and_leads_back(visit, ada):
    visitor = visit(device=PHONE)
    visitor.allow_failed_request("404")
    visitor.open(f"/match/{ada.post('/matches', {'game': 'rainboard'})['id']}")
    visitor.page.get_by_role("link", name="Sign in to open it").click()
    visitor.field("Device code").fill(device_code(ada)["code"])
    visitor.button("Use the code").click()
    expect(visitor.find(".lobby")).to_contain_text("Ada")


def test_signing_out_warns_of_the_last_way_in(visit, ada):
    visitor = visit(ada).open("/account")
    expect(visitor.ask("Sign out")).to_contain_text("your last way in")
    visitor.agree()
    is_signed_in_as(visitor, "Sign in")
    assert ada.request("GET", "/players/me").status_code == 401


def test_signing_out_leaves_the_recovery_token_that_signed_in(visit, ada):
    visitor = visit().open("/account")
    visitor.field("Recovery token").fill(ada.token)
    visitor.button("Sign in").click()
    visitor.find(".home").wait_for()
    assert ada.get("/players/me/tokens")["results"][1]["label"].startswith("Chrome on ")
    expect(visitor.open("/account").ask("Sign out")).not_to_contain_text("last way in")
    visitor.agree()
    assert [token["current"] for token in ada.get("/players/me/tokens")["results"]] == [True]


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    """A closed club, and an invitation that is enough for every test."""
    with Deployment(tmp_path_factory.mktemp("club"), TABLETOP_SIGN_UP="invite") as site:
        yield site, site.serve(), site.run("invite", "--uses", 12).stdout.split()[0]


def member(club, name):
    _, server, invitation = club
    created = server.http.post("/api/v1/players", json={"name": name, "code": invitation}).json()
    return Player(server, created["id"], created["token"])


def test_the_link_of_an_invitation_lets_a_newcomer_in_where_an_erased_member_was(visit, club):
    erased = member(club, "Cy")
    visitor = visit(erased)
    visitor.allow_failed_request("401")
    erased.request("DELETE", "/players/me")
    visitor.open(f"/welcome/{club[2]}").page.get_by_role("link", name="Just choose a name").click()
    visitor.field("Your name").fill("Di")
    visitor.button("Join the club").click()
    is_signed_in_as(visitor, "Di")


def test_an_invite_page_sends_its_own_code_to_a_closed_club(visit, club):
    host = member(club, "Ada")
    visitor = visit(at=host.server).open(f"/join/{host.post('/matches', {'game': 'rainboard'})['code']}")
    visitor.field("Your name").fill("Ed")
    visitor.button("Take a seat").click()
    expect(visitor.find(".lobby")).to_contain_text("Ed")


def test_the_home_page_of_a_closed_club_asks_for_a_code(visit, club):
    host = member(club, "Ada")
    visitor = visit(at=host.server).open()
    visitor.allow_failed_request("403")
    visitor.field("Your name").fill("Flo")
    visitor.field("This club is closed").fill("a guess")
    visitor.press(visitor.button("Sit down"))
    expect(visitor.find(".notice.bad")).to_contain_text("This code is wrong")
    visitor.field("This club is closed").fill(host.post("/matches", {"game": "rainboard"})["code"])
    visitor.button("Sit down").click()
    visitor.button("Take a seat").click()
    expect(visitor.find(".lobby")).to_contain_text("Flo")


def test_the_demo_asks_a_closed_club_for_an_invitation(club):
    site, server, invitation = club
    demo = ("demo", "rainbow-world", "--url", server.url)
    assert "tabletop invite --uses 4" in site.run(*demo, check=False).stderr
    assert "The audit passed" in site.run(*demo, "--invitation", invitation).stdout


def set_banned(site, name, is_banned):
    with closing(sqlite3.connect(next(site.folder.glob("data/*.sqlite3")), timeout=60)) as store, store:
        query = "UPDATE api_player SET is_banned = ? WHERE name = ?"
        assert store.execute(query, [is_banned, name]).rowcount == 1


def test_a_player_who_is_banned_at_the_table_keeps_their_token(visit, club):
    site, player = club[0], member(club, "Gil")
    visitor = visit(player)
    visitor.allow_failed_request("401")
    visitor.sit_at(player.post("/matches", {"game": "rainboard"}))
    set_banned(site, "Gil", True)
    expect(visitor.find("h1")).to_have_text("This account is banned")
    assert_accessible(visitor)
    set_banned(site, "Gil", False)
    visitor.page.reload()
    expect(visitor.find(".lobby")).to_contain_text("Gil")


def test_a_banned_player_can_sign_out(visit, club):
    visitor = visit(member(club, "Hal"))
    visitor.allow_failed_request("401")
    set_banned(club[0], "Hal", True)
    expect(visitor.open().ask("Sign out")).to_contain_text("If the ban is lifted")
    visitor.agree()
    expect(visitor.find("h1")).to_have_text("Pull up a chair.")
