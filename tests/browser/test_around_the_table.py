"""The panels that every match has, and the pages for creating and joining one."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def test_the_form_creates_the_match_that_it_shows(visit, ada):
    host = visit(ada, device=PHONE).open("/new/rainboard")
    choices = {
        "Most seats": "4",
        "Bots": "2",
        "Bot level": "easy",
        "Time to decide": "86400",
        "Open to": "public",
    }
    for label, value in choices.items():
        host.field(label).select_option(value)
    host.page.get_by_text("Rule options").click()
    host.find('[name="win"]').select_option("line")
    host.field("Max turns").fill("20")
    assert host.fits_the_screen()
    host.button("Open the table").click()
    host.move(host.button("Add hard bot"))

    match = ada.match(host.match_id)
    assert [seat["level"] for seat in match["seats"]] == [None, "easy", "easy", "hard"]
    assert (match["max_seats"], match["turn_seconds"], match["visibility"]) == (4, 86400, "public")
    assert match["options"] == {"win": "line", "setup": "players", "max_turns": 20}
    expect(host.button("Add hard bot")).to_have_count(0)
    assert host.fits_the_screen()
    # Whoever goes first, the set-up soon waits for the host.
    host.move(host.button("Start the match"))
    expect(host.find(".dock.due .clock")).to_contain_text("left")


def test_a_code_finds_the_match_and_the_home_page_says_when_it_is_your_turn(visit, ada, bo):
    match = ada.post("/matches", {"game": "rainbow-world", "seed": "code"})
    guest = visit(bo).open()
    guest.field("Enter the code").fill(f" {match['code'].lower().replace('-', ' ')} ")
    guest.button("Find the table").click()
    guest.button("Take a seat").click()
    assert guest.match_id == match["id"]

    entry = guest.open().find(f'[aria-label="Your matches"] [href$="{match["id"]}"]')
    expect(entry).to_contain_text("Gathering players: 2 of 12")
    ada.post(f"/matches/{match['id']}/start")
    expect(entry).to_contain_text("Your turn")
    expect(guest.page).to_have_title("(1) Your turn · Rainbow Tabletop")
    bo.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "It rains."})
    expect(entry).to_contain_text("Waiting for Ada")


def test_a_stranger_watches_a_public_match_and_takes_a_seat(visit, ada, bo):
    """A public match can't be seeded. This one rolls no dice."""
    match = ada.begin("rainbow-world", seed=None, guests=[bo], visibility="public")
    stranger = visit().sit_at(match)
    ada.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "All are welcome."})
    expect(stranger.find(".card .text")).to_have_text("All are welcome.")
    stranger.field("Your name").fill("Cy")
    stranger.press(stranger.button("Take a seat"))
    stranger.field("Your card").fill("Even latecomers.")
    stranger.move(stranger.button("Lay the card"))
    expect(stranger.find('[data-card="2"]')).to_contain_text("Cy")


def test_chat_resignation_and_a_rematch_reach_the_other_browser(visit, ada, bo):
    match = ada.begin("rainboard", seed="talk", guests=[bo])
    loser, winner = visit(ada).sit_at(match), visit(bo).sit_at(match)
    loser.tab("Talk").get_by_role("textbox").fill("I give up.")
    loser.press(loser.button("Send"))
    expect(winner.find(".news")).to_have_text("1 new")
    expect(winner.tab("Talk").locator("li p")).to_have_text("I give up.")
    expect(loser.ask("Delete")).to_contain_text("I give up.")
    loser.agree()
    expect(winner.find(".talk li")).to_have_count(0)

    loser.tab("Seats").get_by_role("button", name="Resign").click()
    loser.move(loser.find("dialog .danger"))
    expect(winner.find(".result h2")).to_have_text("You won!")
    expect(winner.ask("Rematch")).to_contain_text("Ada will find the invitation")
    winner.agree()
    loser.button("Join the rematch").click()
    for visitor in (loser, winner):
        expect(visitor.find(".lobby .seats bdi")).to_have_text(["Ada", "Bo"])


def test_the_history_of_a_finished_match_can_be_browsed_exported_and_forked(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="history", guests=[bo], options={"cards": 3})
    for author, text in [(ada, "First."), (bo, "Second."), (ada, "Third.")]:
        author.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": text})
    visitor = visit(ada).sit_at(match)
    cards = visitor.find(".card .text")

    expect(visitor.tab("Audit")).to_contain_text(ada.match(match["id"])["head"])
    checks = ada.get(f"/matches/{match['id']}/audit")["checks"]
    expect(visitor.find(".checks .passed")).to_have_count(len(checks))
    with visitor.page.expect_download() as download:
        visitor.button("Full log (JSON)").click()
    assert json.loads(Path(download.value.path()).read_bytes()) == ada.get(f"/matches/{match['id']}/export")

    visitor.find('[type="range"]').press("Home")
    expect(cards).to_have_count(0)
    visitor.button("Back to now").click()
    expect(cards).to_have_count(3)
    for shown in (["First.", "Second."], ["First."]):
        visitor.button("One step back").click()
        expect(cards).to_have_text(shown)

    expect(visitor.ask("Play on from here")).to_contain_text("everyone has the side that they had")
    visitor.agree()
    visitor.find(".lobby").wait_for()
    visitor.sees(bo.post(f"/matches/{visitor.match_id}/join")["version"])
    visitor.move(visitor.button("Start the match"))
    expect(cards).to_have_text(["First."])


def test_an_account_is_renamed_recovered_elsewhere_and_erased(visit, ada):
    first, second = visit(ada).open("/account"), visit().open("/account")
    first.field("Your name").fill("Ada L.")
    first.press(first.button("Rename"))
    first.button("Make a recovery token").click()
    second.field("Recovery token").fill(f" {first.field('New recovery token').input_value()} ")
    for visitor in (first, second):
        visitor.allow_failed_request("401")
    second.button("Sign in").click()
    expect(second.find(".account")).to_have_text("Ada L.")

    first.button("Erase my account").click()
    first.press(first.button("Erase"))
    expect(first.find(".account")).to_have_text("Sign in")
    assert ada.request("GET", "/players/me").status_code == 401
    expect(second.find(".account")).to_have_text("Sign in")
