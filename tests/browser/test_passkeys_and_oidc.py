import pytest
from playwright.sync_api import expect

from tests.sign_in import authenticator
from tests.sign_in.issuer import Issuer
from tests.system.processes import wait_for
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools

VIRTUAL_AUTHENTICATOR = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}
# As a frontend would write it, with the standard's own conversions.
CEREMONY = """async ([method, options]) => {
    const parse = method === "create" ? "parseCreationOptionsFromJSON" : "parseRequestOptionsFromJSON";
    return (await navigator.credentials[method]({ publicKey: PublicKeyCredential[parse](options) })).toJSON();
}"""


@pytest.fixture(scope="module")
def running_issuer():
    with Issuer() as issuer:
        yield issuer


@pytest.fixture
def issuer(running_issuer, request):
    running_issuer.subject, running_issuer.fragment = request.node.name, {}
    return running_issuer


@pytest.fixture(scope="module")
def server(tmp_path_factory, running_issuer):
    with Deployment(tmp_path_factory.mktemp("site"), TABLETOP_OIDC_ISSUERS=running_issuer.setting) as site:
        server = site.serve()
        # On a busy machine the first fetch may run out of time. After one success, the keys are cached.
        wait_for(lambda: server.http.get("/api/v1/sign-in/oidc/issuers").json()["results"], "the issuer")
        yield server


def with_authenticator(visitor):
    devtools = visitor.context.new_cdp_session(visitor.page)
    devtools.send("WebAuthn.enable")
    devtools.send("WebAuthn.addVirtualAuthenticator", {"options": VIRTUAL_AUTHENTICATOR})
    return visitor


def localhost(server):
    return f"http://localhost:{server.port}"


def clear_storage(visitor):
    visitor.page.evaluate("localStorage.clear(); sessionStorage.clear()")
    visitor.page.reload()
    expect(visitor.find("a.account")).to_have_text("Sign in")


def sign_in_from_an_invite(visitor, host):
    visitor.open(f"/join/{host.post('/matches', {'game': 'rainboard'})['code']}")
    visitor.page.get_by_role("link", name="Sign in first").click()


def methods(visitor):
    return visitor.page.get_by_label("Ways of signing in").get_by_role("listitem")


def issuer_button(visitor, verb, issuer):
    return visitor.button(f"{verb} {issuer.url.removeprefix('http://')}")


def test_a_guest_adds_a_passkey_clears_the_browser_and_carries_on_in_the_same_seat(visit, server, ada, bo):
    match = ada.begin("rainbow-world", seed="passkey", guests=[bo])
    visitor = with_authenticator(visit(bo)).open("/account")
    # The guest has played at 127.0.0.1, where passkeys can't work.
    visitor.button("Continue there").click()
    visitor.press(visitor.button("Sign in"))
    expect(visitor.find("a.account")).to_have_text("Bo")
    visitor.find("a.account").click()
    visitor.press(visitor.button("Add a passkey"))
    expect(methods(visitor)).to_have_count(1)
    visitor.press(visitor.button("Add a passkey"))
    expect(visitor.find(".notice.bad")).to_contain_text("already has a passkey")

    clear_storage(visitor)
    visitor.open("/account")
    clear_storage(visitor)
    sign_in_from_an_invite(visitor, ada)
    visitor.page.get_by_role("link", name="Sign in there").click()
    visitor.page.wait_for_url(f"{localhost(server)}/**")
    visitor.press(visitor.button("Sign in with a passkey"))
    expect(visitor.find("a.account")).to_have_text("Bo")
    expect(visitor.button("Take a seat")).to_be_visible()
    visitor.page.goto(f"{localhost(server)}/#/match/{match['id']}")
    visitor.field("Your card").fill("Salt is money.")
    visitor.move(visitor.button("Lay the card"))
    assert [event["seat"] for event in ada.events(match["id"]) if "Salt" in str(event)] == [1]


def test_the_options_and_answers_are_in_the_browsers_own_json(visit, server, ada):
    visitor = with_authenticator(visit()).open("/account")
    visitor.page.get_by_role("link", name="Sign in there").click()
    visitor.button("Sign in with a passkey").wait_for()
    host = {"Host": f"localhost:{server.port}"}
    for method, path in (("create", authenticator.LINK), ("get", authenticator.SIGN_IN)):
        credential = visitor.page.evaluate(CEREMONY, [method, ada.post(f"{path}/options", headers=host)])
        answer = ada.post(path, {"credential": credential}, headers=host)
    assert answer["id"] == ada.id


def test_a_player_links_an_issuers_account_and_signs_in_with_it(visit, server, issuer, ada, bo):
    visitor = visit(ada).open("/account")
    issuer_button(visitor, "Link", issuer).click()
    expect(methods(visitor)).to_have_count(1)
    clear_storage(visitor)
    sign_in_from_an_invite(visitor, bo)
    issuer_button(visitor, "Sign in with", issuer).click()
    expect(visitor.find("a.account")).to_have_text("Ada")
    expect(visitor.button("Take a seat")).to_be_visible()
    history = visitor.context.new_cdp_session(visitor.page).send("Page.getNavigationHistory")["entries"]
    assert [entry["url"] for entry in history if "id_token=" in entry["url"]] == []


def test_an_answer_that_is_not_to_this_tabs_request_or_is_an_error_links_nothing(visit, issuer, ada):
    visitor = visit(ada).open("/account")
    for issuer.fragment, message in [
        ({"state": "forged"}, "did not ask"),
        ({"id_token": None, "error": "access_denied"}, "access_denied"),
    ]:
        issuer_button(visitor, "Link", issuer).click()
        expect(visitor.find(".notice.bad")).to_contain_text(message)
    assert ada.get("/players/me/sign-in-methods")["results"] == []
