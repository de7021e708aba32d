import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.visitor import full_chromium

pytestmark = pytest.mark.tools

WORKER_IS_READY = "async () => Boolean(await navigator.serviceWorker.ready)"


def test_chromium_finds_the_site_installable(browser, server, tmp_path):
    # Nothing can be installed in a private window, which is what the other tests' browsers are.
    with browser.browser_type.launch_persistent_context(tmp_path, executable_path=full_chromium()) as context:
        [page] = context.pages
        devtools = context.new_cdp_session(page)

        def errors_at(path):
            page.goto(server.url + path)
            found = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
            return [error["errorId"] for error in found]

        assert errors_at("/") == []
        assert "no-manifest" in errors_at("/verify")


def test_offline_there_is_a_page_that_leads_back_and_nothing_is_cached(visit):
    visitor = visit().open("/new/rainboard")
    visitor.button("Open the table").wait_for()
    visitor.page.evaluate(WORKER_IS_READY)
    visitor.context.route("**/*", lambda route: route.abort("internetdisconnected"))
    visitor.page.reload()
    expect(visitor.find("h1")).to_have_text("Rainbow Tabletop is out of reach")
    assert_accessible(visitor)

    visitor.context.unroute("**/*")
    visitor.button("Try again").click()
    expect(visitor.find("h1")).to_have_text("Rainboard")
    assert visitor.page.evaluate("caches.keys()") == []
