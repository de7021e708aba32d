"""Rematches, forks and continued worlds, from the host's side and the guest's."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def resigned_match(host, *guests):
    match = host.begin("rainboard", seed="again", guests=guests, options={"setup": "random"})
    for guest in guests:
        guest.post(f"/matches/{match['id']}/resign")
    return match


def finished_world(*authors):
    """Each author writes one card, which uses up the blank cards."""
    match = authors[0].begin(
        "rainbow-world", seed="more", guests=authors[1:], options={"cards": len(authors)}
    )
    for number, author in enumerate(authors, start=1):
        author.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": f"Fact {number}."})
    return match


def seat(visitor, name):
    return visitor.find(".lobby .seats li", has_text=name)


def test_an_invitation_reaches_the_home_page_and_leads_to_the_held_seat(visit, ada, bo):
    match = resigned_match(ada, bo)
    guest = visit(bo, device=PHONE).open()
    expect(guest.find('[aria-label="Finished"]')).to_contain_text("Ada won.")
    host = visit(ada).sit_at(ada.post(f"/matches/{match['id']}/rematch"))
    expect(seat(host, "Bo")).to_contain_text("held")

    guest.find('[aria-label="Invitations"] a', has_text="Rematch: your seat is held").click()
    guest.button("Take your seat").click()
    expect(seat(host, "Bo")).not_to_contain_text("held")
    host.ask("Start the match")
    host.agree()
    expect(guest.match).to_have_attribute("data-status", "active")


def test_a_guest_declines_a_held_seat(visit, ada, bo):
    rematch = ada.post(f"/matches/{resigned_match(ada, bo)['id']}/rematch")
    host, guest = visit(ada).sit_at(rematch), visit(bo).sit_at(rematch)
    expect(guest.ask("Decline")).to_contain_text("the others can start without it")
    guest.agree()
    expect(host.find(".lobby .seats bdi")).to_have_text(["Ada"])
    expect(guest.find(".home")).to_be_visible()
    expect(guest.find('[aria-label="Invitations"]')).to_have_count(0)


def test_the_host_gives_one_held_seat_to_a_bot_and_starts_without_another(visit, ada, bo, cy):
    rematch = ada.post(f"/matches/{resigned_match(ada, bo, cy)['id']}/rematch")
    host, at_home, in_lobby = (
        visit(ada, device=PHONE).sit_at(rematch),
        visit(bo).open(),
        visit(cy).sit_at(rematch),
    )
    expect(at_home.find('[aria-label="Invitations"]')).to_be_visible()
    assert host.fits_the_screen()

    expect(host.ask("Seat a bot in place of Bo")).to_contain_text("Bo loses the seat and the invitation.")
    host.field("Bot level").select_option("easy")
    host.agree()
    expect(at_home.find('[aria-label="Invitations"]')).to_have_count(0)

    in_lobby.allow_failed_request("404")
    expect(host.ask("Start the match")).to_contain_text(
        "No seat is held for Cy any more. They can't join later."
    )
    host.agree()
    expect(in_lobby.find("main")).to_contain_text("Your seat is no longer held.")
    assert [each["level"] for each in ada.match(rematch["id"])["seats"]] == [None, "easy"]


def test_a_freed_seat_of_a_fork_stays_open_for_someone_else(visit, ada, bo, cy):
    match = resigned_match(ada, bo)
    fork = bo.post(f"/matches/{match['id']}/forks", {"version": match["version"]})
    host = visit(bo).sit_at(fork)
    expect(host.button("Start the match")).to_be_disabled()
    expect(host.ask("Free the seat of Ada")).to_contain_text("The seat stays open with its position.")
    host.agree()
    expect(host.find(".lobby .seats li").first).to_contain_text("open")

    newcomer = visit(cy).open(f"/join/{bo.match(fork['id'])['code']}")
    newcomer.button("Take a seat").click()
    expect(host.find(".lobby .seats bdi")).to_have_text(["Cy", "Bo"])
    expect(host.button("Start the match")).to_be_enabled()


def test_a_world_is_continued_without_an_author_who_returns_later(visit, ada, bo, cy):
    host = visit(bo, device=PHONE).sit_at(finished_world(ada, bo, cy))
    expect(host.ask("Continue this world")).to_contain_text("Ada and Cy will find the invitation")
    expect(host.find("dialog")).to_contain_text("It was 12, and the bowl has 60 candies left.")
    host.field("Candies of each color").fill("20")
    host.field("New blank cards").fill("5")
    host.agree()
    host.find(".lobby").wait_for()
    host.sees(cy.post(f"/matches/{host.match_id}/join")["version"])
    expect(host.ask("Start the match")).to_contain_text(
        "The cards of Ada stay in the world under their name."
    )
    host.agree()
    expect(host.find(".supply")).to_contain_text("5 blank cards")
    assert bo.match(host.match_id)["options"]["candies_per_color"] == 20

    absent = visit(ada).open()
    absent.find('[aria-label="Invitations"] a', has_text="You can take your seat again").click()
    absent.button("Take your seat again").click()
    absent.field("Your card").fill("I am back.")
    absent.move(absent.button("Lay the card"))
    for card in (1, 4):
        expect(host.find(f'[data-card="{card}"]')).to_contain_text("Ada")


def test_a_world_gets_a_title_and_is_published_once_the_guest_agrees(visit, ada, bo):
    match = finished_world(ada, bo)
    host = visit(ada).sit_at(match)
    host.ask("Edit the title")
    host.find("dialog input").fill("<b>Salt</b>")
    host.find("dialog textarea").fill("A dry place.")
    host.agree()
    expect(host.ask("Publish")).to_contain_text("The other players are asked.")
    host.agree()
    expect(host.find(".publishing")).to_contain_text("with the agreement of Bo")

    guest = visit(bo, device=PHONE).open()
    guest.find("a.entry", has_text="<b>Salt</b>").filter(has_text="The host asks to publish it").click()
    expect(guest.find(".description")).to_have_text("A dry place.")
    expect(guest.button("Edit the title")).to_have_count(0)
    expect(guest.ask("Agree")).to_contain_text("Anyone can then read the match")
    guest.agree()
    expect(visit().sit_at(match).find("h1")).to_have_text("<b>Salt</b>")

    guest.ask("Make private")
    guest.agree()
    assert ada.match(match["id"])["visibility"] == "private"


def test_a_request_to_publish_waits_for_the_guest_until_the_host_withdraws_it(visit, ada, bo):
    match = finished_world(ada, bo)
    assert ada.request("PATCH", f"/matches/{match['id']}", json={"visibility": "public"}).is_success
    host, guest = visit(ada).sit_at(match), visit(bo).sit_at(match)
    expect(guest.find(".publishing")).to_contain_text("it stays private unless you agree")
    expect(host.ask("Withdraw")).to_contain_text("everyone must agree again")
    host.agree()
    assert bo.match(match["id"])["publishing"] is None


def test_a_refused_dialog_says_why_and_keeps_what_was_typed(visit, ada):
    host = visit(ada).sit_at(ada.post("/matches", {"game": "rainboard"}))
    host.allow_failed_request("400|422")
    dialog = host.ask("Edit the title")
    host.find("dialog input").fill("\u200b")
    host.find("dialog textarea").fill("Kept.")
    host.press(host.button("Save"))
    expect(dialog.get_by_role("alert")).to_contain_text("“Title” is not valid.")
    expect(host.find("dialog textarea")).to_have_value("Kept.")


def test_a_guest_saves_the_book_of_a_private_world(visit, ada, bo):
    guest = visit(bo).sit_at(finished_world(ada, bo))
    with guest.page.expect_download() as download:
        guest.button("Save the world as a book").click()
    assert download.value.suggested_filename.endswith(".html")
    assert "Fact 2." in Path(download.value.path()).read_text(encoding="utf-8")


def test_the_create_page_offers_corrections_in_plain_sight(visit, ada):
    host = visit(ada).open("/new/rainbow-world")
    host.field("Corrections").check()
    host.button("Open the table").click()
    expect(host.find(".lobby .settings")).to_contain_text("Corrections")
    assert ada.match(host.match_id)["options"]["corrections"] is True
