import re
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing.rainbow_world import play
from tests.browser.visitor import PHONE, SMALL_PHONE

pytestmark = pytest.mark.tools

MARKUP = '<img src=x onerror="alert(1)"><b>b</b>'


def write(visitor, text):
    visitor.field("Your card").fill(text)
    visitor.move(visitor.button("Lay the card"))


def card(visitor, number):
    return visitor.find(f'[data-card="{number}"]')


def test_two_strangers_meet_by_link_and_build_a_world_to_its_end(visit):
    """The form has no seed, so this holds whichever candy is drawn."""
    host, guest = visit().open(), visit(device=PHONE)
    host.field("Your name").fill("Ada")
    host.press(host.button("Sit down"))
    host.find(".box", has_text="Rainbow World").click()
    host.page.get_by_text("Rule options").click()
    host.field("Candies per color").fill("2")
    host.button("Open the table").click()

    guest.page.goto(host.field("Invite link").input_value())
    guest.field("Your name").fill("Bo")
    guest.button("Take a seat").click()
    host.sees(guest.version)
    host.move(host.button("Start the match"))
    expect(guest.find(".supply")).to_contain_text("10 candies in the bowl")

    write(host, "The sea is fresh water.")
    guest.sees(host.version)
    guest.confirm(guest.button("Award a candy to card 1"))
    write(guest, "Bees carry the post.")
    host.sees(guest.version)
    host.button("Cover card 1").click()
    write(host, "The bees salted the sea.")
    host.button("History (1)").click()
    expect(card(host, 1)).to_contain_text("true until card 3")
    host.field("Another card that this event changed").select_option("2")
    host.confirm(host.button("Merge"))
    expect(host.find(".card.buried")).to_have_count(2)
    host.field("Topic").fill("Waters")
    host.move(host.button("Set topic"))

    guest.sees(host.version)
    expect(guest.find(".topic h2")).to_have_text("Waters")
    guest.button("History (2)").click()
    expect(guest.find(".card .text")).to_have_text(
        ["The bees salted the sea.", "Bees carry the post.", "The sea is fresh water."]
    )
    assert guest.fits_the_screen()
    for voter, other in [(guest, host), (host, guest)]:
        voter.confirm(voter.button("Vote to end: the world is complete"))
        other.sees(voter.version)
    expect(guest.find(".result")).to_contain_text("The match is over")

    with host.page.expect_download() as download:
        host.button("The book as Markdown").click()
    assert "The bees salted the sea" in Path(download.value.path()).read_text(encoding="utf-8")


def test_markup_shows_as_text_wherever_people_write(visit, server, bo):
    eve = server.player(MARKUP)
    names = {
        "candy_names": {color: f"<i>{color}</i>" for color in ("red", "orange", "yellow", "green", "purple")}
    }
    match = eve.begin("rainbow-world", seed="markup", guests=[bo], options=names)
    path = f"/matches/{match['id']}"
    eve.post(f"{path}/moves", {"type": "write_fact", "text": MARKUP})
    bo.post(f"{path}/moves", {"type": "award", "card": 1})
    eve.post(f"{path}/moves", {"type": "set_topic", "stack": 1, "topic": MARKUP})
    eve.post(f"{path}/moves", {"type": "pause", "reason": MARKUP})
    eve.post(f"{path}/messages", {"text": MARKUP})

    reader = visit(bo).sit_at(match)
    for place in (".card .text", ".topic h2", ".paused span", ".player:first-child > a"):
        expect(reader.find(place)).to_have_text(MARKUP)
    expect(reader.find(".candies summary")).to_contain_text("<i>green</i>")
    expect(reader.find(".player .held")).to_have_text(re.compile("1 +<i>[a-z]+</i>"))
    expect(reader.find(".log")).to_contain_text(MARKUP)
    expect(reader.find("main :is(img, i, b:text-is('b'))")).to_have_count(0)
    expect(reader.tab("Talk").locator("li p")).to_have_text(MARKUP)
    expect(reader.open().find(".entry", has_text=MARKUP)).to_have_count(1)


def test_a_draft_survives_whatever_happens_to_the_match(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="draft", guests=[bo], options={"cards": 3})
    writer = visit(ada).sit_at(match)
    writer.field("Your card").press_sequentially("Maps are ")
    for move in [{"type": "write_fact", "text": "Winter is elected."}, {"type": "pause", "reason": "Tea."}]:
        writer.sees(bo.post(f"/matches/{match['id']}/moves", move)["match"]["version"])
    writer.page.keyboard.type("sung.")
    writer.page.reload()
    expect(writer.field("Your card")).to_have_value("Maps are sung.")

    writer.confirm(writer.button("Vote to go on"))
    writer.sees(bo.post(f"/matches/{match['id']}/moves", {"type": "resume"})["match"]["version"])
    with writer.moving():
        writer.field("Your card").press("Control+Enter")
    expect(card(writer, 2)).to_contain_text("Maps are sung.")
    expect(writer.field("Your card")).to_have_value("")

    writer.confirm(writer.button("Withdraw card 2"))
    expect(writer.field("Your card")).to_have_value("Maps are sung.")
    writer.move(writer.button("Lay the card"))
    writer.field("Your card").fill("Bridges are free.")
    expect(writer.find(".composer")).to_contain_text("You wrote the last card")
    writer.confirm(writer.button("Withdraw card 3"))
    expect(writer.field("Your card")).to_have_value("Bridges are free.")
    writer.button("Edit this one").click()
    expect(writer.field("Your card")).to_have_value("Maps are sung.")

    writer.allow_failed_request("409")
    refusal = {"code": "paused", "detail": "Play is paused.", "status": 409}
    writer.page.route("**/moves?*", lambda route: route.fulfill(status=409, json=refusal), times=1)
    writer.button("Lay the card").click()
    expect(writer.find(".notice.bad")).to_be_visible()
    bo.post(f"/matches/{match['id']}/resign")
    expect(writer.field("which was not laid")).to_have_value("Maps are sung.\n\nBridges are free.")


def test_the_card_that_ends_the_match_takes_a_second_tap(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="last", guests=[bo], options={"cards": 2})
    bo.post(f"/matches/{match['id']}/moves", {"type": "write_fact", "text": "Winter is elected."})
    writer = visit(ada).sit_at(match)
    writer.button("See card 1").click()
    expect(card(writer, 1)).to_be_focused()
    writer.field("Your card").fill("The end.")
    writer.button("Lay the card").dblclick()
    expect(writer.find(".dock .proposal")).to_contain_text("the last blank card, so the match ends")
    writer.move(writer.button("Lay it and end"))
    expect(card(writer, 2)).to_contain_text("The end.")
    expect(writer.find(".unlaid")).to_have_count(0)


def test_a_match_is_played_on_a_phone_by_keyboard_alone(visit, ada):
    visitor = visit(ada, device=PHONE)
    play(visitor, look=lambda: assert_accessible(visitor))


def crowded_world(host, guest, third):
    """28 stacks. With 27 event cards on top, there are more merges than the legal moves list."""
    names = {color: color[0].upper() * 30 for color in ("red", "orange", "yellow", "green", "purple")}
    options = {"minutes": 50, "candy_names": names}
    match = host.begin("rainbow-world", seed="crowded", guests=[guest, third], options=options)

    def move(player, type, **fields):
        return player.post(f"/matches/{match['id']}/moves", {"type": type, **fields})["events"][0]["data"]

    move(host, "write_fact", text="W" * 500)
    for number in range(27):
        fact = move(guest, "write_fact", text=f"Café number {number} is open.")["card"]
        color = move(guest, "award", card=fact - 1)["color"]
        move(host, "write_event", text=f"Fire number {number}.", color=color, covers=fact)
    move(host, "set_topic", stack=1, topic="W" * 60)
    move(guest, "satisfied", value=True)
    move(third, "satisfied", value=True)
    return match


def test_a_crowded_world_is_usable_on_a_small_phone_whose_clock_is_wrong(visit, server, ada, cy):
    match = crowded_world(ada, server.player("W" * 40), cy)
    visitor = visit(ada, device=SMALL_PHONE)
    visitor.page.clock.set_system_time(datetime.now(UTC) + timedelta(days=2))
    visitor.sit_at(match)
    card(visitor, 29).scroll_into_view_if_needed()
    vote, limit = visitor.find(".dock .vote"), visitor.find(".dock .time-limit")
    expect(vote).to_contain_text(re.compile(r"2 of 3 voted to end. The match ends in (10|[1-9]):\d\d"))
    expect(limit).to_contain_text(re.compile(r"ends in [45]\d:\d\d"))
    controls = map(visitor.button, ["Withdraw card 55", "Pause for a discussion", "Open Talk"])
    visitor.has_in_view(vote, limit, *controls)
    assert visitor.fits_the_screen()

    visitor.field("Search the cards").fill("cafe number 7")
    expect(visitor.find(".card .text")).to_have_text(["Fire number 7.", "Café number 7 is open."])
    visitor.field("Search the cards").fill("")

    legal = [choice["move"] for choice in ada.get(f"/matches/{match['id']}/legal-moves")["moves"]]
    assert {"type": "merge", "card": 3, "under": 1} not in legal
    card(visitor, 3).get_by_role("button", name="History").click()
    visitor.field("Another card that this event changed").select_option("1")
    visitor.confirm(visitor.button("Merge"))
    expect(card(visitor, 1)).to_contain_text("true until card 3")
    assert visitor.fits_the_screen()

    before = visitor.version
    card(visitor, 2).get_by_role("button", name="Award").dblclick()
    expect(visitor.find(".dock .proposal")).to_contain_text("for card 2")
    assert ada.match(match["id"])["version"] == before
    visitor.button("Cancel").click()

    cy.post(f"/matches/{match['id']}/moves", {"type": "pause", "reason": "W" * 500})
    visitor.sees(cy.post(f"/matches/{match['id']}/moves", {"type": "resume"})["match"]["version"])
    expect(vote.first).to_contain_text(
        re.compile(r"1 of 3 voted to go on. In \d+:\d\d, 2 votes will be enough")
    )
    visitor.has_in_view(
        vote.first,
        vote.last,
        limit,
        *map(visitor.button, ["Vote to go on", "Vote to end: the world is complete"]),
    )
    assert visitor.fits_the_screen()


def test_a_card_can_be_disputed_withdrawn_and_withheld(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="dispute", guests=[bo])
    author, critic = visit(ada).sit_at(match), visit(bo).sit_at(match)
    write(author, "A regrettable remark.")
    critic.button("More").click()
    critic.button("Dispute").click()
    critic.field("What is wrong with card 1?").fill("Unkind.")
    critic.move(critic.button("Pause play"))
    expect(author.find(".paused")).to_contain_text("Bo paused play over card 1")

    author.find(".log li", has_text="regrettable").get_by_role("button").click()
    author.move(author.button("Withhold"))
    expect(card(critic, 1)).to_contain_text("This text is withheld.")
    expect(critic.find("main")).not_to_contain_text("regrettable")
    author.confirm(author.button("Withdraw card 1"))
    expect(card(critic, 1)).to_have_count(0)


def test_an_author_amends_a_card_and_a_guest_undoes_a_merge(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="corrections", guests=[bo], options={"corrections": True})
    moves = f"/matches/{match['id']}/moves"
    ada.post(moves, {"type": "write_fact", "text": "Salt is money."})
    bo.post(moves, {"type": "write_fact", "text": "The sea is guarded."})
    color = bo.post(moves, {"type": "award", "card": 1})["events"][0]["data"]["color"]
    ada.post(moves, {"type": "write_event", "text": "The sae is sold.", "color": color, "covers": 1})
    ada.post(moves, {"type": "merge", "card": 3, "under": 2})
    author, guest = visit(ada).sit_at(match), visit(bo, device=PHONE).sit_at(match)

    author.button("History (2)").click()
    author.button("Amend card 3").click()
    author.field("The new text").fill("The sea is sold.")
    expect(author.find("dialog")).to_contain_text("They can still read the old text")
    author.move(author.button("Save the new text"))

    guest.sees(author.version)
    guest.button("History (2)").click()
    expect(card(guest, 3)).to_contain_text("The sea is sold.Before: The sae is sold.")
    expect(guest.button("Amend card 3")).to_have_count(0)
    guest.button("Unmerge card 2").click()
    guest.move(guest.button("Undo the merge"))
    expect(author.find('[data-stack="2"]')).to_contain_text("The sea is guarded.")
