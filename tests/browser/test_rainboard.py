import re

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing.rainboard import QUICK, play, square, squares
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

WATCH_ANIMATIONS = """
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        animated.push([this.parentElement.dataset.square, frames.length]);
        return animate.call(this, frames, timing);
    };
"""


def moves_of(player, match):
    return player.get(f"/matches/{match['id']}/legal-moves")["moves"]


def arrives(choice):
    return choice["preview"]["rests"] == choice["move"]["path"][-1]


def mover_first(match, ada, bo):
    return (ada, bo) if match["waiting_for"] == [0] else (bo, ada)


def take_checked_turn(visitor, legal):
    """Checks that exactly the legal squares are marked, and moves to one. It teleports whenever it can."""
    if "square" in legal[0]["move"]:
        marked = {choice["move"]["square"] for choice in legal}
        chosen = sorted(marked)[len(marked) // 2]
    else:
        routes = sorted(filter(arrives, legal), key=lambda choice: not choice["preview"]["teleports"])
        start, *_, chosen = routes[0]["move"]["path"]
        square(visitor, start).click()
        visitor.find('.square[aria-selected="true"]').wait_for()
        marked = {each["preview"]["rests"] for each in legal if each["move"]["path"][0] == start} - {start}
    assert squares(visitor, ".square.target") == sorted(marked)
    visitor.confirm(square(visitor, chosen))


def reasons_of(player, match):
    return player.get(f"/matches/{match['id']}", reasons="true")["reasons"]


def test_two_browsers_set_up_and_play_to_the_end(visit, ada, bo):
    match = ada.begin("rainboard", seed="clicks", guests=[bo], options={"max_turns": 10})
    table = [(ada, visit(ada).sit_at(match)), (bo, visit(bo, device=PHONE).sit_at(match))]
    while match["status"] == "active":
        player, visitor = table[match["waiting_for"][0]]
        if match["state"]["turn"] == 5:
            visitor.page.reload()
        visitor.sees(match["version"])
        take_checked_turn(visitor, moves_of(player, match))
        match = ada.match(match["id"])

    for _, visitor in table:
        expect(visitor.find(".result")).to_be_visible()
        assert visitor.fits_the_screen()
        for color, pawns in zip(["red", "orange"], match["state"]["pawns"], strict=True):
            assert squares(visitor, f".square:has(.piece.{color})") == sorted(pawns)
    assert "pawn_teleported" in {event["type"] for event in ada.events(match["id"])}


def test_a_leavers_pawns_leave_the_board_and_the_others_play_on(visit, server, ada, bo):
    cy = server.player("Cy")
    match = ada.begin("rainboard", seed="leaver", guests=[bo, cy], options=QUICK)
    players, colors, [seat] = [ada, bo, cy], ["red", "orange", "yellow"], match["waiting_for"]
    stayer = players[(seat + 1) % 3]
    visitor = visit(stayer).sit_at(match)
    expect(visitor.find(f".square .piece.{colors[seat]}")).to_have_count(6)

    players[seat].post(f"/matches/{match['id']}/resign", {})
    visitor.sees(stayer.match(match["id"])["version"])
    expect(visitor.find(f".square .piece.{colors[seat]}")).to_have_count(0)
    expect(visitor.find(".players .player").nth(seat)).to_contain_text("left the board")
    take_checked_turn(visitor, moves_of(stayer, match))


def test_a_match_is_finished_on_a_phone_by_keyboard_alone(visit, ada):
    visitor = visit(ada, device=PHONE)
    id = play(visitor, midway=lambda: assert_accessible(visitor))
    assert_accessible(visitor)
    assert ada.match(id)["status"] == "finished"
    assert any(event["type"] == "interference" and event["seat"] == 0 for event in ada.events(id))


def test_an_interference_is_announced_and_its_rolls_stay_in_view_after_the_bots_reply(visit, ada):
    match = ada.begin("rainboard", seed="stakes", bots=["easy", "easy"], options=QUICK)
    ada.wait_for_turn(match["id"])
    previews = [(each["move"]["path"], each["preview"]) for each in moves_of(ada, match) if arrives(each)]
    path, preview = next(each for each in previews if each[1]["risks"] and not each[1]["teleports"])
    [risk] = preview["risks"]
    visitor = visit(ada, device=PHONE).sit_at(match)
    square(visitor, path[0]).tap()
    square(visitor, path[-1]).tap()
    stakes = f"Interference on {risk['square']}: roll higher than .*, or stop on {risk['falls_back_to']}"
    expect(visitor.find(".dock .proposal")).to_contain_text(re.compile(stakes))
    assert_accessible(visitor)
    visitor.move(visitor.find(".dock .confirm"))

    visitor.sees(ada.wait_for_turn(match["id"])["version"])
    log = ada.events(match["id"])
    met = next(event["data"] for event in log if event["type"] == "interference" and event["seat"] == 0)
    *_, mine, first, second, _ = (event["data"]["die"] for event in log if event["type"] == "rolled_to_move")
    turns = visitor.find(".dock .turns li").all()
    dice = [
        turn.locator(".die").evaluate_all("all => all.map(die => Number(die.ariaLabel))") for turn in turns
    ]
    assert dice[0] == [mine, met["mover_roll"], met["defender_roll"]]
    assert [each[0] for each in dice[1:]] == [first, second]
    visitor.has_in_view(*turns, visitor.find(".dock .asking"))


def test_with_six_seats_the_dock_leaves_room_for_the_board(visit, ada):
    match = ada.begin("rainboard", seed="six", bots=["easy"] * 5, options={"setup": "random"})
    ada.play(match["id"], moves=1)
    while ada.wait_for_turn(match["id"])["state"]["phase"] != "move":
        ada.play(match["id"], moves=1)
    visitor = visit(ada, device=PHONE).sit_at(match)
    visitor.has_in_view(*visitor.find(".dock .turns li").all(), visitor.find(".dock .asking"))
    room = PHONE["viewport"]["height"] - visitor.find(".dock").bounding_box()["height"]
    assert room > visitor.find(".chessboard").bounding_box()["height"]
    assert visitor.find(".round-of-turns li").count() == 6
    visitor.button("All 6 turns").click()
    visitor.has_in_view(visitor.find(".round-of-turns"))


def test_a_hint_goes_once_its_move_is_made(visit, ada):
    match = ada.begin("rainboard", seed="hint", bots=["easy"])
    visitor = visit(ada).sit_at(match)
    expect(visitor.find(".hint")).to_contain_text("Obstacles come first")
    visitor.confirm(visitor.find(".square.target").first)
    expect(visitor.find(".dock .asking")).to_contain_text("Place an obstacle")
    expect(visitor.find(".hint")).to_have_count(0)


def test_a_tap_says_why_a_square_is_not_on_offer_and_never_moves(visit, ada, bo):
    match = ada.begin("rainboard", seed="why", guests=[bo], options=QUICK)
    mover, other = mover_first(match, ada, bo)
    reasons = reasons_of(mover, match)
    free = next(each["facts"] for each in reasons if each["facts"]["obstructed"])
    visitor = visit(mover).sit_at(match)
    why = visitor.find(".dock .why")
    expect(visitor.find(".dock .hint")).to_contain_text("Bring your six pawns together")

    square(visitor, free["square"]).dblclick()
    unmarked = squares(visitor, ".square:not(.target):not(:has(.pawn, .obstacle))")
    square(visitor, next(name for name in unmarked if name in free["obstructed"])).click()
    expect(why).to_contain_text("Obstacles block every path")
    square(visitor, next(name for name in unmarked if name not in free["obstructed"])).click()
    expect(why).to_contain_text("There is no path of exactly")
    visitor.find(".square.target").first.dblclick()
    expect(visitor.find(".dock .confirm")).to_be_visible()
    square(visitor, match["state"]["obstacles"][0]).click()
    expect(why).to_contain_text("is an obstacle")
    expect(visitor.find(".dock .confirm")).to_have_count(0)
    assert other.match(match["id"])["version"] == match["version"]


def test_a_move_is_animated_along_its_path_unless_motion_is_unwanted(visit, ada, bo):
    match = ada.begin("rainboard", seed="motion", guests=[bo], options=QUICK)
    mover, watcher = mover_first(match, ada, bo)
    lively, still = visit(watcher, reduced_motion="no-preference"), visit(watcher)
    for visitor in (lively, still):
        visitor.page.add_init_script(WATCH_ANIMATIONS)
        visitor.sit_at(match)
    routes = filter(arrives, moves_of(mover, match))
    move = next(route["move"] for route in routes if not route["preview"]["interferences"])
    version = mover.post(f"/matches/{match['id']}/moves", move)["match"]["version"]
    lively.sees(version)
    still.sees(version)
    assert lively.page.evaluate("animated") == [[move["path"][-1], len(move["path"])]]
    assert still.page.evaluate("animated") == []
