import pytest
from playwright.sync_api import expect

from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools

QUICK = {"setup": "random", "max_turns": 10}
WATCH_ANIMATIONS = """
    window.animated = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (frames, timing) {
        animated.push([this.parentElement.dataset.square, frames.length]);
        return animate.call(this, frames, timing);
    };
"""


def squares(visitor, selector):
    return sorted(visitor.find(selector).evaluate_all("all => all.map(square => square.dataset.square)"))


def square(visitor, name):
    return visitor.find(f'[data-square="{name}"]')


def moves_of(player, match):
    return player.get(f"/matches/{match['id']}/legal-moves")["moves"]


def arrives(choice):
    return choice["preview"]["rests"] == choice["move"]["path"][-1]


def mover_first(match, ada, bo):
    return (ada, bo) if match["waiting_for"] == [0] else (bo, ada)


def take_turn(visitor, legal):
    """Checks that exactly the legal squares are marked, and clicks one. It teleports whenever it can."""
    if "square" in legal[0]["move"]:
        marked = [choice["move"]["square"] for choice in legal]
        chosen = marked[len(marked) // 2]
    else:
        routes = sorted(filter(arrives, legal), key=lambda choice: not choice["preview"]["teleports"])
        start, *_, chosen = routes[0]["move"]["path"]
        square(visitor, start).click()
        visitor.find('.square[aria-selected="true"]').wait_for()
        marked = [route["move"]["path"][-1] for route in routes if route["move"]["path"][0] == start]
    assert squares(visitor, ".square.target") == sorted(marked)
    visitor.move(square(visitor, chosen))


def test_two_browsers_set_up_and_play_to_the_end(visit, ada, bo):
    match = ada.begin("rainboard", seed="clicks", guests=[bo], options={"max_turns": 10})
    table = [(ada, visit(ada).sit_at(match)), (bo, visit(bo, device=PHONE).sit_at(match))]
    while match["status"] == "active":
        player, visitor = table[match["waiting_for"][0]]
        if match["state"]["turn"] == 5:
            visitor.page.reload()
        visitor.sees(match["version"])
        take_turn(visitor, moves_of(player, match))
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
    take_turn(visitor, moves_of(stayer, match))


def test_a_move_can_be_made_by_keyboard_alone(visit, ada, bo):
    match = ada.begin("rainboard", seed="keys", guests=[bo], options=QUICK)
    mover, _ = mover_first(match, ada, bo)
    start, *_, end = path = next(filter(arrives, moves_of(mover, match)))["move"]["path"]
    visitor = visit(mover).sit_at(match)
    press = visitor.page.keyboard.press

    def walk(here, there):
        across, up = ord(there[0]) - ord(here[0]), int(there[1]) - int(here[1])
        for key in ["ArrowRight"] * across + ["ArrowLeft"] * -across + ["ArrowUp"] * up + ["ArrowDown"] * -up:
            press(key)
        press("Enter")

    for _ in ("brand", "account", "step back", "slider", "step on", "board"):
        press("Tab")
    walk("a8", start)
    with visitor.moving():
        walk(start, end)
    expect(square(visitor, end)).to_be_focused()
    assert [event["data"]["path"] for event in ada.events(match["id"]) if event["type"] == "pawn_moved"] == [
        path
    ]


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
