"""Invitations by id, outside bots, and the other things that a profile leads to."""

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

FIND_IDS = """async (texts) => {
    const { playerIdIn } = await import("/static/web/players/links.js");
    return texts.map(playerIdIn);
}"""


def invite(host, text):
    host.field("Invite a player by id or profile link").fill(text)
    host.press(host.button("Invite"))


def test_a_host_invites_by_a_profile_link_and_the_guest_joins_from_home(visit, ada, bo):
    match = ada.post("/matches", {"game": "rainboard", "rated": True})
    guest = visit(bo, device=PHONE).open(f"/player/{bo.id}")
    address = guest.field("Link to your profile").input_value()
    guest.open("/")
    host = visit(ada, device=PHONE).sit_at(match)
    invite(host, "Bo")
    expect(host.find(".field-error")).to_contain_text("not a player's id or profile link")
    invite(host, address)
    invited = host.page.get_by_role("list", name="Invited players")
    expect(invited).to_contain_text("Bo")
    assert host.fits_the_screen()
    assert_accessible(host)

    guest.find('[aria-label="Invitations"] a', has_text="Ada invites you").click()
    expect(guest.find(".lobby")).to_contain_text("This match is rated.")
    guest.press(guest.find(".joining .primary"))
    expect(host.find(".seat-name")).to_have_text(["Ada", "Bo"])
    expect(invited).to_have_count(0)

    bare = bo.id.replace("-", "")
    pasted = [bo.id.upper(), f" {bare}\n", f"<{address}/>.", f"Mine is “{bo.id}”!", f"{address}?from=chat"]
    pasted += [bo.id.replace("-", "\N{NON-BREAKING HYPHEN}"), bo.id.replace("-", "-\N{ZERO WIDTH SPACE} ")]
    assert host.page.evaluate(FIND_IDS, pasted) == [bo.id] * len(pasted)
    assert host.page.evaluate(FIND_IDS, [bo.id[:-1], f"{bo.id}0", host.page.url]) == [None] * 3


def test_an_invitation_from_a_profile_can_be_withdrawn_or_declined(visit, ada, bo):
    host = visit(ada).open(f"/player/{bo.id}")
    expect(host.ask("Invite to a match")).to_contain_text("You host no lobby with room for Bo.")
    host.button("Cancel").click()
    match = ada.post("/matches", {"game": "rainboard"})
    expect(host.ask("Invite to a match")).to_contain_text("Rainboard, opened just now")
    assert_accessible(host)
    host.agree()
    guest = visit(bo).open("/")
    entry = guest.find('[aria-label="Invitations"] a')
    expect(entry).to_be_visible()
    host.press(host.button("Withdraw the invitation of Bo"))
    expect(entry).to_have_count(0)

    invite(host, bo.id)
    entry.click()
    guest.allow_failed_request("404")
    guest.ask("Decline")
    guest.agree()
    expect(guest.find(".home")).to_be_visible()
    expect(entry).to_have_count(0)
    expect(host.find(".lobby li", has_text="Bo")).to_contain_text("declined")
    host.press(host.button("Clear the invitation of Bo"))
    assert ada.get(f"/matches/{match['id']}/invitations")["results"] == []


def test_an_account_is_marked_as_a_bot_after_a_warning_and_others_see_the_mark(visit, ada, bo):
    owner = visit(bo).open("/account")
    expect(owner.ask("Mark as a bot")).to_contain_text("This can't be undone.")
    assert not bo.get("/players/me")["is_bot"]
    assert_accessible(owner)
    owner.agree()
    expect(owner.find("main")).to_contain_text("This account is marked as a bot, for good.")

    match = ada.begin("rainboard", seed="marked", guests=[bo])
    bo.post(f"/matches/{match['id']}/messages", {"text": "Beep."})
    other = visit(ada).open("/")
    other.find("a.entry", has_text="Ada and Bo (bot)").click()
    expect(other.find(".player:has(.bot-mark) a")).to_have_text("Bo")
    expect(other.tab("Seats").locator(".seat-name")).to_have_text(["Ada", "Bo bot"])
    other.tab("Talk").locator("small:has(.bot-mark) a").click()
    expect(other.find("h1")).to_have_text("Bo bot")

    other.ask("Block Bo")
    other.agree()
    expect(other.button("Unblock Bo")).to_be_visible()
    assert [block["player"]["id"] for block in ada.get("/players/me/blocks")["results"]] == [bo.id]
