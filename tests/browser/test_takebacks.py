"""Takebacks, from the seat that asks, a seat that answers and a spectator's place."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing.rainboard import squares
from tests.browser.visitor import SMALL_PHONE

pytestmark = pytest.mark.tools


def note(visitor):
    return visitor.find(".takeback [role=status]")


def quiet_move(player, match):
    """A move that no roll decides, and that ends the turn."""
    path = f"/matches/{match['id']}"
    move = next(
        each["move"]
        for each in player.get(f"{path}/legal-moves")["moves"]
        if not each["preview"]["interferences"]
        and not each["preview"]["teleports"]
        and each["preview"]["rests"] != each["move"]["path"][0]
    )
    return player.post(f"{path}/moves", move)["match"]["version"]


def rainboard(players):
    """The match, and the players in the order of their turns."""
    settings = {"options": {"setup": "random"}, "takebacks": True}
    match = players[0].begin("rainboard", seed="undo", guests=players[1:], **settings)
    (first,) = match["waiting_for"]
    return match, players[first:] + players[:first]


def test_a_move_is_taken_back_once_all_agree_and_every_part_of_the_page_follows(visit, ada, bo, cy):
    match, (first, second, third) = rainboard([ada, bo, cy])
    asker, other = visit(first).sit_at(match), visit(second, device=SMALL_PHONE).sit_at(match)
    before, told = squares(asker, ".square:has(.pawn)"), asker.find(".happening").inner_text()
    asker.sees(quiet_move(first, match))
    other.find(".square.movable").first.click()
    other.find(".square.target").first.click()

    expect(asker.ask("Take back")).to_contain_text("Later dice are fresh")
    asker.agree()
    expect(note(other)).to_contain_text("asks to take back their move. Later dice are fresh.")
    other.has_in_view(note(other), other.button("Agree"), other.button("Decline"), other.find(".chessboard"))
    assert_accessible(other)
    third.post(f"/matches/{match['id']}/takeback")
    expect(note(asker)).to_contain_text(f"Waiting for {second.get('/players/me')['name']}.")
    other.press(other.button("Agree"))

    expect(note(asker)).to_contain_text("Your move was taken back.")
    expect(note(other)).to_contain_text("move was taken back.")
    expect(other.find(".proposal, .square.target, .trail polyline")).to_have_count(0)
    assert squares(asker, ".square:has(.pawn)") == squares(other, ".square:has(.pawn)") == before
    assert asker.find(".happening").inner_text() == told
    expect(asker.tab("Log").locator(".undone")).to_have_count(1)
    assert_accessible(asker)

    for _ in range(3):
        asker.button("One step back").click()
    expect(asker.find(".dock .asking")).to_contain_text("a move that was taken back")
    expect(asker.find(".trail polyline")).to_have_count(1)
    asker.button("Back to now").click()
    asker.sees(quiet_move(first, match))
    expect(note(asker)).to_have_text("")
    asker.page.reload()
    asker.button("Take back").wait_for()
    assert asker.page.evaluate("localStorage['tabletop.warnings'] ?? '[]'") == "[]"


def test_a_withdrawal_a_decline_and_a_lapse_are_told_and_a_spectator_has_no_say(visit, ada, bo):
    match, (first, second) = rainboard([ada, bo])
    takeback = f"/matches/{match['id']}/takeback"
    visitor = visit(first, device=SMALL_PHONE).sit_at(match)
    spectator = visit().open(f"/shared/{match['id']}/{ada.share(match['id']).token}")

    def move_and_ask(player):
        quiet_move(player, match)
        player.post(takeback)

    move_and_ask(first)
    expect(note(spectator)).to_contain_text("asks to take back their move")
    expect(spectator.find(".takeback button")).to_have_count(0)
    visitor.press(visitor.button("Withdraw"))
    expect(note(spectator)).to_contain_text("withdrew the request")

    move_and_ask(second)
    visitor.press(visitor.button("Decline"))
    expect(note(spectator)).to_contain_text("declined the takeback")

    move_and_ask(first)
    visitor.button("Withdraw").wait_for()
    quiet_move(second, match)
    expect(note(visitor)).to_have_text("Your request for a takeback has lapsed.")
    visitor.button("Got it").click()
    expect(note(visitor)).to_have_text("")


def test_taking_back_a_rounds_last_answer_reopens_its_reveal(visit, ada):
    match, random = ada.begin("lords-of-color", seed="undo", takebacks=True), Random(0)
    path = f"/matches/{match['id']}"
    while (now := ada.wait_for_turn(match["id"]))["state"]["round"] == 1:
        moves = [each["move"] for each in ada.get(f"{path}/legal-moves")["moves"]]
        last = random.choice([move for move in moves if move["type"] != "convert"])
        ada.post(f"{path}/moves", last)
    assert "takeback" in now["actions"]
    visitor = visit(ada, device=SMALL_PHONE).sit_at(match)
    gains = visitor.find(".reveal .placing.own .gains")
    gained = gains.all_inner_texts()
    visitor.button("On to round 2").click()

    visitor.ask("Take back")
    visitor.agree()
    expect(visitor.find(".reveal h2")).to_have_text("Round 1: the reveal")
    expect(visitor.find(".last-round")).to_have_count(0)

    ada.post(f"{path}/moves", last)
    visitor.button("On to round 2").wait_for()
    assert gained
    expect(gains).to_have_text(gained)
