import pytest
from django.core.management import CommandError, call_command
from django.test import Client

from api.models import Player, Token
from tests.api.staff.moderator import MATCHES
from tests.client import ok
from tests.service import id_of


def sign_in(player, query=""):
    browser = Client()
    return browser, browser.post(f"/admin/login/{query}", {"token": f" {player.token}\n"})


def log_page(path):
    return f"{MATCHES}{id_of(path)}/"


@pytest.fixture
def browser(cy):
    call_command("staff", cy.id)
    return sign_in(cy)[0]


def test_the_index_redirects_staff_to_the_match_list(browser):
    assert browser.get("/admin/", follow=True).redirect_chain == [(MATCHES, 302)]


def test_the_session_does_not_store_the_token(browser, cy):
    assert cy.token not in str(dict(browser.session))


def test_signing_out_ends_the_session(browser):
    browser.post("/admin/logout/")
    assert browser.get(MATCHES).url.startswith("/admin/login/")


def test_an_ordinary_player_cannot_sign_in(ada):
    path = ada.open("rainboard")
    browser, response = sign_in(ada)
    assert "no staff player" in response.text
    assert ada.token not in response.text
    for page in ("/admin/", "/admin/games/", MATCHES, log_page(path)):
        assert browser.get(page).url.startswith("/admin/login/")


def test_signing_in_redirects_to_the_requested_page(browser, cy):
    assert sign_in(cy, f"?next={MATCHES}")[1].url == MATCHES


def test_signing_in_never_redirects_to_another_site(browser, cy):
    assert sign_in(cy, "?next=//example.invalid/")[1].url == "/admin/"


def test_deleting_a_token_ends_its_session(browser, cy):
    Token.objects.filter(player=cy.id).delete()
    assert browser.get(MATCHES).status_code == 302


def test_the_staff_command_grants_staff_status(browser, cy):
    assert ok(cy.get("/players/me"))["is_staff"]


def test_the_staff_command_revokes_staff_status(browser, cy, capsys):
    call_command("staff", f" {cy.id.upper()} ", "--remove")
    assert capsys.readouterr().out.endswith("Cy is no longer staff.\n")
    assert not ok(cy.get("/players/me"))["is_staff"]
    assert browser.get(MATCHES).status_code == 302


@pytest.mark.parametrize(
    ("typed", "reason"), [("Ada", "no player named Ada"), ("0" * 32, "There is no player")]
)
def test_the_command_refuses_a_wrong_id(db, typed, reason):
    with pytest.raises(CommandError, match=reason):
        call_command("staff", typed)


def test_a_banned_member_of_staff_loses_the_session_and_cannot_sign_in(browser, cy, staff):
    staff.act("ban", player=cy.id)
    assert browser.get(MATCHES).status_code == 302
    assert "no staff player" in sign_in(cy)[1].text


def test_an_act_needs_a_session(ada):
    answer = Client().post("/admin/acts/ban/", {"player": ada.id, "reason": "None."})
    assert answer.url.startswith("/admin/login/")
    assert not Player.objects.get(id=ada.id).is_banned


def test_an_act_needs_a_csrf_token(staff, ada):
    staff.browser.handler.enforce_csrf_checks = True
    assert staff.browser.post("/admin/acts/ban/", {"player": ada.id, "reason": "None."}).status_code == 403


def test_a_get_performs_no_act(staff, ada):
    page = staff.browser.get("/admin/acts/ban/", {"player": ada.id, "reason": "None."}, follow=True)
    assert "Nothing was changed" in page.text
    assert not Player.objects.get(id=ada.id).is_banned


def test_an_act_never_redirects_to_another_site(staff):
    assert staff.browser.post("/admin/acts/ban/", {"next": "//example.invalid/"}).url == "/admin/"
