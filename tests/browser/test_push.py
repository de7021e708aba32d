"""No push vendor is reached: the page gets a stand-in for the browser's subscriptions, and the tests pass
each message from a push service on loopback to the service worker.
"""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import full_chromium
from tests.notices.push import PushService, encode
from tests.system.processes import TIMEOUT_SECONDS, wait_for
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools

SUBSCRIPTIONS = "/players/me/push-subscriptions"
STAND_IN = """
const held = () => JSON.parse(localStorage.held ?? "null");
const subscription = () => held() && {
  options: { applicationServerKey: new Uint8Array(held().key).buffer },
  toJSON: () => held().json,
  unsubscribe: async () => delete localStorage.held,
};
PushManager.prototype.getSubscription = async () => subscription();
PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
  if (held()) throw new DOMException("", "InvalidStateError");
  const key = [...applicationServerKey];
  localStorage.held = JSON.stringify({ key, json: await subscribeAtService(key) });
  return subscription();
};
"""
SHOWN = """async () => (await (await navigator.serviceWorker.ready).getNotifications())
    .map(({ title, body, tag, data }) => ({ title, body, tag, path: data.path }))"""
# Only a real click may open or focus a window, so this returns what the service worker asks for.
CLICK = """async () => {
    clients.openWindow = (url) => `open ${url}`;
    WindowClient.prototype.focus = () => "focus";
    const [notification] = await registration.getNotifications();
    const event = new NotificationEvent("notificationclick", { notification });
    return new Promise((resolve) => dispatchEvent(Object.assign(event, { waitUntil: resolve })));
}"""


@pytest.fixture(scope="module")
def browser(browser):
    """The headless shell shows no notifications."""
    with browser.browser_type.launch(executable_path=full_chromium(), timeout=TIMEOUT_SECONDS * 1000) as full:
        yield full


@pytest.fixture(scope="module")
def service():
    with PushService() as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, service):
    variables = {"TABLETOP_PUSH_HOSTS": service.host, "TABLETOP_NOTICE_SECONDS": "0"}
    with Deployment(tmp_path_factory.mktemp("site"), **variables) as site:
        yield site.serve()


@pytest.fixture
def subscriber(visit, service, ada):
    """Ada's account page, with push turned on. `made` lists the subscriptions that the page has made."""
    visitor = visit(ada)
    visitor.made = []

    def subscribe(key):
        visitor.made.append(service.subscribe(encode(bytes(key))))
        return visitor.made[-1].subscription

    visitor.context.expose_function("subscribeAtService", subscribe)
    visitor.context.add_init_script(STAND_IN)
    visitor.context.grant_permissions(["notifications"])
    visitor.open("/account").press(visitor.button("Turn push on"))
    expect(visitor.button("Turn push off")).to_be_visible()
    return visitor


def endpoints(player):
    return [each["endpoint"] for each in player.get(SUBSCRIPTIONS)["results"]]


def hand_to_service_worker(visitor, notice):
    """Returns once the notice is the only one shown."""
    devtools, found = visitor.context.new_cdp_session(visitor.page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda event: found.extend(event["registrations"]))
    devtools.send("ServiceWorker.enable")
    # Playwright reports events only during a call.
    wait_for(lambda: visitor.page.evaluate("true") and found)
    message = {"origin": visitor.server.url, "registrationId": found[0]["registrationId"]}
    devtools.send("ServiceWorker.deliverPushMessage", message | {"data": json.dumps(notice)})
    shown = {name: notice[name] for name in ("title", "body", "tag", "path")}
    wait_for(lambda: visitor.page.evaluate(SHOWN) == [shown], "the notice")


def test_a_pushed_notice_replaces_the_last_of_its_match_and_leads_there(subscriber, ada, bo):
    match = bo.begin("rainboard", seed="push", guests=[ada])
    bo.post(f"/matches/{match['id']}/resign")
    notice = subscriber.made[0].wait_for("match_finished").notice
    hand_to_service_worker(subscriber, notice | {"title": "An earlier one"})
    hand_to_service_worker(subscriber, notice)
    [worker], url = subscriber.context.service_workers, subscriber.server.url + notice["path"]
    assert worker.evaluate(CLICK) == "focus"
    assert subscriber.match_id == match["id"]
    hand_to_service_worker(subscriber, notice | {"title": "A later one"})
    subscriber.page.goto("about:blank")
    wait_for(
        lambda: worker.evaluate("async () => !(await clients.matchAll({includeUncontrolled: true})).length")
    )
    assert worker.evaluate(CLICK) == f"open {url}"


def test_turning_push_off_ends_the_subscription_on_both_sides(subscriber, ada):
    assert endpoints(ada) == [subscriber.made[0].subscription["endpoint"]]
    subscriber.press(subscriber.button("Turn push off"))
    assert (endpoints(ada), subscriber.page.evaluate("localStorage.held")) == ([], None)
    expect(subscriber.button("Turn push on")).to_be_visible()


def test_a_subscription_for_an_older_key_is_replaced_when_the_page_loads(subscriber, ada):
    subscriber.page.evaluate(
        "localStorage.held = JSON.stringify({...JSON.parse(localStorage.held), key: [4]})"
    )
    subscriber.page.reload()
    wait_for(lambda: subscriber.page.evaluate("true") and len(subscriber.made) == 2)
    wait_for(lambda: endpoints(ada) == [subscriber.made[1].subscription["endpoint"]])


def test_another_player_in_the_same_browser_does_not_inherit_push(subscriber, bo):
    player = json.dumps({"id": bo.id, "name": "Bo", "token": bo.token})
    subscriber.page.evaluate("(player) => localStorage['tabletop.player'] = player", player)
    subscriber.page.reload()
    expect(subscriber.button("Turn push on")).to_be_visible()
    wait_for(lambda: subscriber.page.evaluate("!localStorage.held"))
    assert endpoints(bo) == []


def test_a_browser_that_cannot_get_push_is_told_why(visit, ada):
    visitor = visit(ada).open("/account")
    for script, words in [
        ("Object.defineProperty(Notification, 'permission', {value: 'denied'})", "blocks notifications"),
        ("delete window.PushManager", "can't get push"),
        (
            "Object.defineProperties(navigator, {standalone: {value: false}, maxTouchPoints: {value: 5}})",
            "Home",
        ),
        ("Object.defineProperty(window, 'isSecureContext', {value: false})", "only on https"),
    ]:
        visitor.context.add_init_script(script)
        visitor.page.reload()
        expect(visitor.find("section", has_text="Push notices")).to_contain_text(words)
        assert visitor.button("Turn push on").count() == 0
