"""Plays Rainboard through the page."""

from playwright.sync_api import expect

QUICK = {"setup": "random", "max_turns": 10}


def square(visitor, name):
    return visitor.find(f'[data-square="{name}"]')


def squares(visitor, selector):
    return sorted(visitor.find(selector).evaluate_all("all => all.map(square => square.dataset.square)"))


def take_turn(visitor):
    """Make any one move by taps, in any phase."""
    visitor.find(".square.movable, .square.target").first.wait_for()
    for name in squares(visitor, ".square.movable"):
        square(visitor, name).click()
        if squares(visitor, ".square.target"):
            break
    visitor.confirm(visitor.find(".square.target").first)


def choose_by_keys(visitor, there):
    """The focus must be on the board."""
    here = visitor.find(".square:focus").get_attribute("data-square")
    across, up = ord(there[0]) - ord(here[0]), int(there[1]) - int(here[1])
    for key in ["ArrowRight"] * across + ["ArrowLeft"] * -across + ["ArrowUp"] * up + ["ArrowDown"] * -up:
        visitor.page.keyboard.press(key)
    visitor.has_in_view(square(visitor, there))
    visitor.page.keyboard.press("Enter")


def move_by_keys(visitor):
    """Risks an Interference if any pawn can."""
    risky = ".square.target:has(.risk)"
    for name in squares(visitor, ".square.movable"):
        choose_by_keys(visitor, name)
        if squares(visitor, risky):
            break
    target = (squares(visitor, risky) or squares(visitor, ".square.target"))[0]
    choose_by_keys(visitor, target)
    expect(visitor.find(".dock .confirm")).to_be_focused()
    visitor.has_in_view(visitor.find(".dock .proposal p"), visitor.find(".dock .confirm"))
    visitor.key_move(visitor.find(".dock .confirm"))
    expect(square(visitor, target)).to_be_focused()


def play(visitor, midway=lambda: None):
    """Finish a short match against a bot by keyboard alone. Returns its id."""
    match = visitor.player.begin("rainboard", seed="keys", bots=["normal"], options=QUICK)
    visitor.sit_at(match).tab_to(visitor.find('.square[tabindex="0"]'))
    moves = 0
    while True:
        visitor.find('.square.movable, .square.target, .match[data-status="finished"]').first.wait_for()
        visitor.has_in_view(visitor.find(".dock .asking"), *visitor.find(".dock .turns li").all())
        if visitor.match.get_attribute("data-status") == "finished":
            break
        if moves == 2:
            midway()
        move_by_keys(visitor)
        moves += 1
    assert moves > 2
    assert visitor.fits_the_screen()
    return match["id"]
