"""Games from other packages, with a board of their own, with none, and with a broken one."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import PHONE
from tests.games.packages.distributions import add_game
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools

BROKEN_BOARDS = {
    "unloadable": "throw new Error('Oops.');",
    "undrawable": "export default () => ({ view() { throw new Error('Oops.'); } });",
}
SECOND_TAP_IS_DROPPED = """() => {
    const touch = { pointerType: "touch", detail: 1, bubbles: true, cancelable: true };
    const [first, second] = [new PointerEvent("click", touch), new PointerEvent("click", touch)];
    document.querySelector(".dock .happening").dispatchEvent(first);
    return !document.querySelector(".dock .confirm").dispatchEvent(second);
}"""
TEACHING_BOARD = """export default (table, { h }) => ({
    view: () => h("table", h("tr", Array.from({ length: 80 }, () => h("td", "W")))),
    dock: () => ({ prompt: "Take some.", hints: [{ id: "count", text: "Count first." }] }),
    help: [{ heading: "Winning", text: "Take the last stone." }],
});"""


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    packages = tmp_path_factory.mktemp("packages")
    add_game(packages, "pebbles")
    add_game(packages, "boardless", changes="Rules.browser_board = None")
    for id, script in (BROKEN_BOARDS | {"teaching": TEACHING_BOARD}).items():
        (add_game(packages, id) / "board" / "board.js").write_text(script)
    with Deployment(tmp_path_factory.mktemp("site"), PYTHONPATH=str(packages)) as site:
        yield site.serve()


@pytest.fixture
def open_first_turn(visit, ada, bo):
    def open_match(game):
        match = ada.begin(game, seed="boards", guests=[bo])
        return visit([ada, bo][match["waiting_for"][0]], device=PHONE).sit_at(match)

    return open_match


def test_a_packaged_board_draws_the_match_and_makes_moves(open_first_turn):
    visitor = open_first_turn("pebbles")
    visitor.move(visitor.button("Take 2"))
    expect(visitor.find(".stone")).to_have_count(19)
    assert visitor.fits_the_screen()


def test_a_boards_stylesheet_is_loaded_only_while_its_match_is_open(open_first_turn):
    visitor = open_first_turn("pebbles")
    expect(visitor.find(".stones")).to_have_css("display", "flex")
    visitor.find("a.brand").click()
    expect(visitor.find('link[href^="/boards/"]')).to_have_count(0)


def test_a_game_without_a_board_is_played_on_the_plain_one(open_first_turn):
    visitor = open_first_turn("boardless")
    visitor.has_in_view(visitor.button("Take 2"), visitor.find(".dock").get_by_text("Your turn"))
    visitor.confirm(visitor.button("Take 2"))
    assert json.loads(visitor.find("pre").inner_text())["pile"] == 19


def test_only_a_second_deliberate_press_makes_a_proposed_move(open_first_turn):
    visitor = open_first_turn("boardless")
    keys, take, confirm = visitor.page.keyboard, visitor.button("Take 2"), visitor.find(".dock .confirm")
    moves = []
    visitor.page.on("request", lambda request: request.method == "POST" and moves.append(request.url))

    visitor.key_press(visitor.button("Skip to the controls"))
    expect(visitor.find(".dock")).to_be_focused()
    visitor.find(".play").focus()
    keys.press("Alt+n")
    expect(visitor.find(".dock")).to_be_focused()
    visitor.tab_to(take)
    for _ in range(3):
        keys.down("Enter")
    keys.up("Enter")
    expect(confirm).to_be_focused()
    assert_accessible(visitor)
    keys.press("Escape")
    expect(take).to_be_focused()

    take.click()
    # The second click of a double click, as if the button had appeared under the pointer.
    confirm.hover()
    visitor.page.mouse.down(click_count=2)
    visitor.page.mouse.up(click_count=2)
    # The same by touch, in a browser that does not count taps.
    assert visitor.page.evaluate(SECOND_TAP_IS_DROPPED)
    visitor.button("Cancel").click()
    expect(take).to_be_focused()
    assert moves == []

    visitor.key_confirm(take)
    assert len(moves) == 1
    expect(visitor.find(".dock")).to_be_focused()


def test_a_packaged_board_fills_the_dock_and_the_help_and_its_hints_can_come_back(open_first_turn):
    visitor = open_first_turn("teaching")
    visitor.has_in_view(visitor.find(".dock").get_by_text("Take some."), visitor.find(".hint"))
    assert visitor.fits_the_screen()
    visitor.button("Got it").click()
    visitor.page.reload()
    visitor.button("Help: how to play").click()
    expect(visitor.find(".help h3").first).to_have_text("Winning")
    visitor.button("Back to the board").click()
    expect(visitor.find(".hint")).to_have_count(0)
    visitor.button("Help: how to play").click()
    visitor.button("Show the hints again").click()
    visitor.page.keyboard.press("Escape")
    expect(visitor.find(".hint")).to_contain_text("Count first.")


@pytest.mark.parametrize("game", BROKEN_BOARDS)
def test_a_broken_board_is_reported_and_replaced_by_the_plain_one(open_first_turn, game):
    visitor = open_first_turn(game)
    expect(visitor.find(".notice.bad")).to_contain_text("a plain one is shown. Error: Oops.")
    visitor.confirm(visitor.button("Take 2"))
    assert "Oops." in visitor.errors.pop()
