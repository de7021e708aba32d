import pytest
from playwright.sync_api import expect

from tests.browser.test_connection import SET_HIDDEN
from tests.browser.visitor import PHONE

pytestmark = pytest.mark.tools


def test_a_kind_of_notice_is_turned_off_on_the_account_page(visit, ada):
    visitor = visit(ada, device=PHONE).open("/account")
    visitor.press(visitor.field("Push: New cards or talk"))
    assert [kind for kind, is_on in ada.get("/players/me/notices")["push"].items() if not is_on] == [
        "activity"
    ]
    expect(visitor.field("Push: New cards or talk")).not_to_be_checked()
    expect(visitor.field("Mail: Your turn")).to_have_count(0)
    assert visitor.fits_the_screen()


def test_a_match_is_muted_and_unmuted_beside_its_seats(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="muted", guests=[bo])
    visitor = visit(bo).sit_at(match)
    switch = visitor.tab("Seats").get_by_label("Mute this match")
    for is_muted in (True, False):
        visitor.press(switch)
        assert bo.get(f"/matches/{match['id']}/mute") == {"muted": is_muted}
        expect(switch).to_be_checked(checked=is_muted)


def test_only_a_visible_tab_counts_as_watching(visit, ada, bo):
    match = ada.begin("rainbow-world", seed="watching", guests=[bo])
    visitor = visit(bo)
    page = visitor.page
    with page.expect_response("**/stream?*background=false"):
        visitor.sit_at(match)
    with page.expect_event("requestfailed", lambda request: "/stream" in request.url):
        page.evaluate(SET_HIDDEN, True)
    with page.expect_response(f"**/matches/{match['id']}?*"):
        # This ends the hidden tab's sleep.
        page.evaluate("dispatchEvent(new Event('online'))")
    with page.expect_response("**/stream?*background=false"):
        page.evaluate(SET_HIDDEN, False)
