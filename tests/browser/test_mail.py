from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.playing.rainboard import take_turn
from tests.browser.visitor import PHONE
from tests.notices.smtp import PUBLIC_URL, SmtpServer, code_in
from tests.system.processes import wait_for
from tests.system.servers import Deployment

pytestmark = pytest.mark.tools


@pytest.fixture(scope="module")
def smtp():
    with SmtpServer() as running:
        yield running


@pytest.fixture(scope="module")
def server(tmp_path_factory, smtp):
    with Deployment(tmp_path_factory.mktemp("site"), TABLETOP_NOTICE_SECONDS="0", **smtp.variables()) as site:
        site.use_script(Path(__file__).parents[1] / "mail" / "long_timeout.py")
        yield site.serve()


def ask_for_code(visitor, address):
    visitor.open("/account").field("Mail address").fill(address)
    visitor.press(visitor.button("Mail me a code"))


def enter_code(visitor, code, label):
    visitor.field("Mailed code").fill(code)
    visitor.press(visitor.button(label))


def next_code(smtp, address):
    while "List-Unsubscribe" in (mail := smtp.next_mail(address)):
        pass
    return code_in(mail)


def test_a_guest_confirms_an_address_and_carries_on_in_a_cleared_browser(visit, smtp, bo):
    first = visit().open("/new/rainboard")
    first.field("Your name").fill("Grace")
    first.button("Open the table").click()
    first.move(first.button("Add easy bot"))
    expect(first.ask("Start the match")).to_contain_text("Start with 4 empty seats?")
    first.agree()
    take_turn(first)
    match = {"id": first.match_id}
    ask_for_code(first, "Grace <Grace@Example.com>")
    enter_code(first, next_code(smtp, "grace@example.com"), "Confirm address")
    expect(first.find("li", has_text="grace@example.com")).to_be_visible()

    cleared = visit(device=PHONE).open(f"/join/{bo.post('/matches', {'game': 'rainboard'})['code']}")
    cleared.button("Take a seat").wait_for()
    ask_for_code(cleared, "grace@example.com")
    code = next_code(smtp, "grace@example.com")
    cleared.page.reload()
    cleared.allow_failed_request("401")
    enter_code(cleared, f"{(int(code) + 1) % 10**8:08}", "Sign in by mail")
    expect(cleared.find(".notice.bad")).to_contain_text("That code is wrong")
    assert cleared.fits_the_screen()
    assert_accessible(cleared)
    enter_code(cleared, code, "Sign in by mail")
    expect(cleared.find("a.account")).to_have_text("Grace")
    expect(cleared.button("Take a seat")).to_be_visible()
    take_turn(cleared.sit_at(match))


def test_the_link_in_a_mailed_notice_unsubscribes_after_one_button(visit, smtp, server, ada, bo):
    smtp.confirm(ada, "ada@example.com")
    match = bo.begin("rainboard", seed="mail", guests=[ada])
    bo.post(f"/matches/{match['id']}/resign")
    link = smtp.next_mail("ada@example.com")["List-Unsubscribe"].strip(" <>")
    reader = visit(device=PHONE)
    reader.page.goto(link.replace(PUBLIC_URL, server.url))
    assert_accessible(reader)
    reader.button("Unsubscribe").click()
    expect(reader.find("h1")).to_have_text("You are unsubscribed")
    assert not any(ada.get("/players/me/notices")["email"].values())
    assert link.rpartition("/")[2] not in server.log()


def test_moves_and_requests_for_codes_are_answered_while_the_smtp_server_hangs(smtp, cy):
    smtp.confirm(cy, "cy@example.com")
    smtp.is_hanging = True
    try:
        cy.post("/sign-in/email/code", {"email": "cy@example.com"})
        wait_for(lambda: smtp.hung, "the worker to connect")
        cy.post("/sign-in/email/code", {"email": "cy@example.com"})
        cy.post("/players/me/sign-in-methods/email/code", {"email": "cy2@example.com"})
        assert cy.play(cy.begin("rainboard", seed="mail", bots=["easy"])["id"], moves=3)
        assert (smtp.hung, smtp.mails_to("cy@example.com")) == (1, [])
    finally:
        smtp.is_hanging = False
    code = next_code(smtp, "cy@example.com")
    assert cy.post("/sign-in/email", {"email": "cy@example.com", "code": code})["id"] == cy.id
