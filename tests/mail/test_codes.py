import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from api import models, sweep
from api.models.mail import MailCount
from api.sign_in.email import views
from tests.client import Player, ok, refusal
from tests.mail.post import (
    ADA,
    BO,
    LINK,
    SIGN_IN,
    ask,
    confirm,
    deliver,
    is_stored,
    link_code,
    sign_in,
    sign_in_code,
    stored_values,
    wrong,
)
from tests.notices.smtp import PUBLIC_URL, code_in

FAILED, NOT_LINKED = (401, "sign_in_failed"), (400, "link_failed")


def ban(player):
    models.Player.objects.filter(id=player.id).update(is_banned=True)


def test_a_mailed_code_gives_the_same_player_a_new_token(smtp, member):
    signed_in = ok(sign_in(ADA, sign_in_code(smtp, ADA), label="phone"))
    assert (signed_in["id"], signed_in["name"]) == (member.id, "Ada")
    tokens = ok(Player(member.id, signed_in["token"]).get("/players/me/tokens"))["results"]
    assert [token["label"] for token in tokens if token["current"]] == ["phone"]


def test_the_address_and_the_code_are_taken_as_people_type_them(smtp, ada):
    assert confirm(smtp, ada, "Ada <Ada@Bücher.example>")["label"] == "ada@bücher.example"
    code = sign_in_code(smtp, "mailto:ada@xn--bcher-kva.example")
    wide = "".join(chr(ord("０") + int(digit)) for digit in code[4:])
    assert ok(sign_in(" ADA@BÜCHER.example", f" {code[:4]} - {wide}\n"))["id"] == ada.id


def test_an_address_counts_only_once_confirmed(smtp, ada):
    link_code(smtp, ada, ADA)
    ok(ask(ADA))
    assert deliver(smtp) == []


def test_confirming_another_address_replaces_the_first_and_ends_its_codes(smtp, member):
    code = sign_in_code(smtp, ADA)
    confirm(smtp, member, "new@example.com")
    assert refusal(sign_in(ADA, code)) == FAILED
    assert not is_stored(ADA)
    assert ok(sign_in("new@example.com", sign_in_code(smtp, "new@example.com")))["id"] == member.id


def test_only_the_holder_of_a_code_learns_that_an_address_is_taken(smtp, member, bo):
    confirm(smtp, bo, BO)
    code = link_code(smtp, bo, ADA)
    assert refusal(bo.post(LINK, {"email": ADA, "code": wrong(code)})) == NOT_LINKED
    assert refusal(bo.post(LINK, {"email": ADA, "code": code})) == (409, "already_linked")
    owners = models.SignInMethod.objects.values_list("identifier", "player")
    assert dict(owners) == {ADA: member.id, BO: bo.id}


def test_a_code_works_once(smtp, member):
    code = sign_in_code(smtp, ADA)
    ok(sign_in(ADA, code))
    assert refusal(sign_in(ADA, code)) == FAILED


def test_a_code_lasts_fifteen_minutes(clock, smtp, member):
    early = sign_in_code(smtp, ADA)
    clock.advance(1)
    late = sign_in_code(smtp, ADA)
    clock.advance(15 * 60 - 1)
    assert refusal(sign_in(ADA, early)) == FAILED
    ok(sign_in(ADA, late))


def test_an_earlier_code_works_until_any_code_is_used(smtp, member):
    first, second = sign_in_code(smtp, ADA), sign_in_code(smtp, ADA)
    ok(sign_in(ADA, first))
    assert refusal(sign_in(ADA, second)) == FAILED


def test_a_code_is_bound_to_its_purpose_its_address_and_its_player(smtp, member, bo):
    code = link_code(smtp, member, ADA)
    assert refusal(sign_in(ADA, code)) == FAILED
    assert refusal(bo.post(LINK, {"email": ADA, "code": code})) == NOT_LINKED
    assert refusal(member.post(LINK, {"email": BO, "code": code})) == NOT_LINKED
    ok(member.post(LINK, {"email": ADA, "code": code}))
    assert refusal(member.post(LINK, {"email": ADA, "code": sign_in_code(smtp, ADA)})) == NOT_LINKED


@pytest.mark.parametrize(("tries", "status"), [(4, 201), (5, 400)])
def test_a_code_dies_after_five_wrong_tries(smtp, ada, tries, status):
    code = link_code(smtp, ada, ADA)
    for _ in range(tries):
        assert refusal(ada.post(LINK, {"email": ADA, "code": wrong(code)})) == NOT_LINKED
    assert ada.post(LINK, {"email": ADA, "code": code}).status_code == status


def test_a_new_code_gives_an_earlier_one_no_more_tries(smtp, member):
    first = sign_in_code(smtp, ADA)
    for _ in range(4):
        sign_in(ADA, wrong(first))
    second = sign_in_code(smtp, ADA)
    sign_in(ADA, wrong(first, second))
    assert refusal(sign_in(ADA, first)) == FAILED
    ok(sign_in(ADA, second))


def test_a_code_of_the_wrong_length_says_so(smtp):
    assert sign_in(ADA, "123456").json()["detail"] == "“Code” is not valid. A mailed code has 8 digits."


def test_one_stranger_cannot_lock_a_member_out(smtp, member):
    for number in range(5):
        ok(ask(ADA, caller=f"2001:db8::{number}"))
    assert refusal(ask(ADA, caller="2001:db8::ff")) == (429, "throttled")
    deliver(smtp)
    code = sign_in_code(smtp, ADA, client_secret="Ada's own")
    for _ in range(6):
        assert refusal(sign_in(ADA, code)) == FAILED
    assert ok(sign_in(ADA, code, client_secret="Ada's own"))["id"] == member.id


def test_a_mailbox_gets_ten_codes_an_hour_and_twenty_a_day(clock, smtp, ada):
    def request(number):
        body = {"email": f"victim+{number}@example.com"}
        return ada.post(f"{LINK}/code", body, x_forwarded_for=f"192.0.2.{number}")

    for wait in (3600, 23 * 3600):
        for number in range(10):
            ok(request(number))
        assert request(10)["Retry-After"] == str(wait)
        clock.advance(wait)
    ok(request(10))


def test_codes_for_linking_leave_the_allowance_for_signing_in(smtp, member, bo):
    statuses = [bo.post(f"{LINK}/code", {"email": ADA}).status_code for _ in range(5)]
    assert statuses == [202] * 4 + [429]
    ok(ask(ADA, caller="127.0.0.1"))


def test_requests_for_codes_are_limited_by_caller(smtp, ada, bo, settings, monkeypatch):
    settings.THROTTLE = True
    monkeypatch.setattr(views, "CODES_BY_ADDRESS", views.Rate("codes", 2, 10**10))
    monkeypatch.setattr(views, "LINK_CODES", views.Rate("codes", 1, 10**10))
    statuses = [
        player.post(f"{LINK}/code", {"email": f"{number}@example.com"}).status_code
        for number, player in enumerate([ada, ada, bo])
    ]
    assert statuses == [202, 429, 202]
    assert refusal(ask(ADA, caller="127.0.0.1")) == (429, "throttled")
    ok(ask(ADA))


def test_answers_and_queries_are_the_same_for_a_member_a_banned_one_and_nobody(clock, smtp, member, bo):
    confirm(smtp, bo, BO)
    ban(bo)

    def seen(address):
        with CaptureQueriesContext(connection) as queries:
            answers = [ask(address) for _ in range(6)]
        statements = [query["sql"].split()[0] for query in queries]
        answers.append(sign_in(address, wrong(*map(code_in, deliver(smtp)))))
        return statements, [(each.status_code, each.text.replace(address, "")) for each in answers]

    assert seen(ADA) == seen(BO) == seen("nobody@example.com")


def test_a_banned_player_gets_no_mail_and_cannot_use_an_earlier_code(smtp, member, bo):
    code = sign_in_code(smtp, ADA)
    ok(member.post(f"{LINK}/code", {"email": "new@example.com"}))
    ban(member)
    ok(ask(ADA))
    ok(bo.post(f"{LINK}/code", {"email": ADA}))
    assert deliver(smtp) == []
    assert refusal(sign_in(ADA, code)) == (401, "banned")


def test_a_codes_mail_has_neither_the_askers_name_nor_the_requests_host(smtp, new_player):
    ok(new_player("Visit evil.example").post(f"{LINK}/code", {"email": ADA}, host="evil.localhost"))
    [mail] = deliver(smtp)
    assert b"evil" not in mail.raw
    assert PUBLIC_URL in mail.get_content()


def test_no_table_holds_a_code_that_waits_in_the_outbox(smtp, member):
    ok(ask(ADA))
    stored = stored_values()
    [mail] = deliver(smtp)
    assert not any(code_in(mail) in value for value in stored)


def test_an_unknown_address_is_not_stored_for_signing_in(smtp):
    ok(ask(ADA))
    assert not is_stored(ADA)


def test_an_unconfirmed_address_is_stored_until_its_mail_has_gone(smtp, ada):
    link_code(smtp, ada, ADA)
    assert not is_stored(ADA)


def test_the_sweep_removes_an_address_whose_mail_never_went_and_later_its_count(clock, smtp, ada):
    ok(ada.post(f"{LINK}/code", {"email": ADA}))
    clock.advance(15 * 60)
    sweep.prune()
    assert not is_stored(ADA)
    clock.advance(24 * 3600)
    sweep.prune()
    assert not MailCount.objects.exists()


def test_erasing_a_player_leaves_their_addresses_nowhere(smtp, member):
    ok(ask(ADA))
    ok(member.post(f"{LINK}/code", {"email": "new@example.com"}))
    ok(member.delete("/players/me"))
    assert not any(map(is_stored, ["@example.com", member.id]))
    assert deliver(smtp) == []


@pytest.mark.parametrize("path", [LINK, SIGN_IN])
def test_with_mail_off_the_routes_name_the_setting(ada, path):
    for answer in ada.post(f"{path}/code", {"email": ADA}), ada.post(path, {"email": ADA, "code": wrong()}):
        assert refusal(answer) == (404, "turned_off")
        assert "TABLETOP_EMAIL_URL" in answer.json()["detail"]
