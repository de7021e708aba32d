"""Drives the browser client in a real Chromium.

Nothing here sleeps. A match's page shows its version in `data-version`, and `main` says in `data-busy`
whether a request is under way, so each step waits on those attributes.
"""

import json
import re
import shutil
from contextlib import contextmanager
from functools import partial

from playwright.sync_api import expect, sync_playwright

from tests.system.processes import TIMEOUT_SECONDS, wait_for

DESKTOP = {"viewport": {"width": 1280, "height": 900}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 640}}

MAX_TAB_PRESSES = 400
FOCUS = "node => !node.isConnected ? 'replaced' : node === document.activeElement ? 'here' : 'elsewhere'"

# A point that is off the screen, scrolled out of its box or covered belongs to another element, or to none.
IS_UNCOVERED = """node => {
    const { left, top, right, bottom, width, height } = node.getClientRects()[0] ?? {};
    const [x, y] = [left + width / 2, top + height / 2];
    const points = [[x, top + 2], [x, bottom - 2], [left + 2, y], [right - 2, y], [x, y]];
    return width > 0 && points.every((point) => node.contains(document.elementFromPoint(...point)));
}"""

# The mark is a cookie so that signing out, or clearing the storage, lasts over a reload.
SIGN_IN_ONCE = """if (origin === %s && !document.cookie.includes("visited=")) {
    document.cookie = "visited=1; path=/";
    localStorage["tabletop.player"] = %s;
}"""

expect.set_options(timeout=TIMEOUT_SECONDS * 1000)


def full_chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need chromium on the PATH."
    return program


@contextmanager
def chromium():
    """The headless shell, if it is installed, opens a page with half the CPU: it draws no browser window."""
    program = shutil.which("chromium-headless-shell") or full_chromium()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, timeout=TIMEOUT_SECONDS * 1000)
        yield browser
        browser.close()


class Visitor:
    """`player` is a Player of the system tests, whose token the browser starts with."""

    def __init__(self, browser, server, player=None, device=DESKTOP, reduced_motion="reduce"):
        self.server, self.player, self.errors, self.allowed = server, player, [], []
        self.context = browser.new_context(reduced_motion=reduced_motion, **device)
        if player:
            self.context.add_init_script(sign_in_script(player))
        self.context.set_default_timeout(TIMEOUT_SECONDS * 1000)
        self.page = self.context.new_page()
        self.page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        self.page.on("pageerror", lambda error: self.errors.append(error.stack or error.message))
        self.find = self.page.locator
        self.match = self.find(".match")

    def allow_failed_request(self, pattern):
        """Chromium logs every failed request, so a test that causes one must declare it."""
        self.allowed.append(f"Failed to load resource: .*({pattern})")

    def unexpected_errors(self):
        return [error for error in self.errors if not any(re.match(each, error) for each in self.allowed)]

    def open(self, path="/"):
        self.page.goto(f"{self.server.url}/#{path}")
        return self

    def sit_at(self, match):
        self.open(f"/match/{match['id']}")
        self.find(f'.match[data-id="{match["id"]}"]').wait_for()
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def field(self, name):
        return self.page.get_by_label(name)

    def tab(self, name):
        self.find(".tabs").get_by_role("button", name=name).click()
        return self.find(".side-body")

    @property
    def match_id(self):
        return self.match.get_attribute("data-id")

    @property
    def version(self):
        return int(self.match.get_attribute("data-version"))

    def sees(self, version):
        """Wait for this version. The match must stay at it until a person acts."""
        self.find(f'.match[data-version="{version}"]').wait_for()

    def is_idle(self):
        self.find('main[data-busy="false"]').wait_for()

    def press(self, control):
        """Click something that sends a request, and wait for the answer."""
        self.is_idle()
        control.click()
        self.is_idle()

    @contextmanager
    def moving(self):
        """Wrap an action that changes an idle match. A refusal fails the test at once, with its message."""
        self.is_idle()
        before = self.version
        yield
        moved = f'main[data-busy="false"] .match:not([data-version="{before}"])'
        self.find(f"{moved}, .notice.bad").first.wait_for()
        assert self.find(".notice.bad").all_inner_texts() == []

    def move(self, control):
        with self.moving():
            control.click()

    def confirm(self, control):
        """Propose a move on the board, and make it with the second tap."""
        self.is_idle()
        control.click()
        self.move(self.find(".dock .confirm"))

    def tab_to(self, control, backwards=False):
        """Press Tab until the control has the focus."""
        # Finding the control costs more than a key press, so it is found again only if a redraw replaces it.
        node = control.element_handle()
        for _ in range(MAX_TAB_PRESSES):
            while (focus := node.evaluate(FOCUS)) == "replaced":
                node = control.element_handle()
            if focus == "here":
                return
            self.page.keyboard.press("Shift+Tab" if backwards else "Tab")
        raise AssertionError(f"Tab does not reach {control}.")

    def key_press(self, control):
        self.is_idle()
        self.tab_to(control)
        self.page.keyboard.press("Enter")

    def key_move(self, control):
        with self.moving():
            self.key_press(control)

    def key_confirm(self, control):
        self.key_press(control)
        expect(self.find(".dock .confirm")).to_be_focused()
        self.key_move(self.find(".dock .confirm"))

    def has_in_view(self, *locators):
        """Wait until each is wholly on the screen with nothing over it. This never scrolls."""
        for locator in locators:
            # The locator is resolved at each try, because a redraw may replace its element.
            wait_for(partial(locator.evaluate, IS_UNCOVERED), f"{locator} to be on screen and uncovered")

    def ask(self, name):
        """Press a button that opens a dialog, and return the dialog."""
        self.is_idle()
        self.button(name).click()
        return self.find("dialog[open]")

    def agree(self):
        """Confirm the open dialog, and wait for the answer."""
        self.press(self.find("dialog[open]").locator(".primary, .danger"))
        assert self.find(".notice.bad").all_inner_texts() == []

    def fits_the_screen(self):
        widest = self.page.evaluate("document.documentElement.scrollWidth")
        return widest <= self.page.viewport_size["width"]


def sign_in_script(player):
    """Playwright's `storage_state` would load a page of its own, which costs a quarter of a short test."""
    me = player.get("/players/me")
    kept = json.dumps({"id": me["id"], "name": me["name"], "token": player.token})
    return SIGN_IN_ONCE % (json.dumps(player.server.url), json.dumps(kept))
