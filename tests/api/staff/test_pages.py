from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.test.utils import CaptureQueriesContext

from api.models import StaffAct, Token
from api.sign_in.services import link
from api.staff import pages
from api.staff.views import match
from games.models import Invite
from tests.api.moderation.steps import say, write
from tests.api.seating.tables import finished
from tests.api.staff.moderator import MATCHES, code_of, edit, recorded, report
from tests.client import ok
from tests.service import id_of, play_on, stored

LISTS = ("/admin/reports/", "/admin/players/", MATCHES, "/admin/acts/", "/admin/invitations/")


def found(staff, page=MATCHES, **query):
    return [row.id for row in staff.get(page, **query).context["page"]]


def every_page(staff, path, player):
    return (
        "".join(staff.get(page).text for page in (*LISTS, f"/admin/players/{player.id}/"))
        + staff.match(path).text
    )


def test_a_match_is_found_by_its_link_title_players_or_game(staff, ada, bo):
    path, world = ada.open("rainboard"), id_of(bo.open("rainbow-world"))
    race = id_of(path)
    edit(ada, path, title="Große Partie in Évry")
    assert found(staff) == [world, race]
    for typed in (f"https://play.example.com/#/match/{race.upper()}", " ADA ", ada.id, "in éVRY"):
        assert found(staff, q=typed) == [race]
    assert found(staff, game="rainboard") == [race]
    assert found(staff, q="%\0") == found(staff, status="finished") == []


def test_a_match_is_found_by_its_whole_invite_code_in_any_form(staff, ada):
    race = id_of(ada.open("rainboard"))
    Invite.objects.update(code="AB10-WXYZ")
    for typed in (
        "ab10wxyz",
        " ABlO wxyz ",
        "\uff21\uff22\uff11\uff10\uff0d\uff37\uff38\uff39\uff3a",
        "https://play.example.com/#/join/AB10-WXYZ",
        "https://play.example.com/api/v1/invites/ab10wxyz?from=chat",
        "Come and play: <https://play.example.com/%23/join/AB10-WXYZ>. See you!",
    ):
        assert found(staff, q=typed) == [race], typed
    assert found(staff, q="AB10") == found(staff, q="AB10-WXY") == []


def test_a_published_match_counts_as_public(staff, ada, bo):
    (path, _), private = finished(ada, bo), id_of(ada.open("rainboard"))
    for player in (ada, bo):
        edit(player, path, visibility="public")
    assert (found(staff, visibility="public"), found(staff, visibility="private")) == (
        [id_of(path)],
        [private],
    )
    assert "Public (published)" in staff.match(path).text


def test_a_player_is_found_by_name_id_or_whole_address(staff, ada, bo):
    link(ada.id, "email", "lovelace@example.com", "lovelace@example.com")
    for typed in (
        "ad",
        "\uff21\uff44\uff41",
        ada.id.upper(),
        ada.id.replace("-", ""),
        "A <Lovelace@Example.com>",
    ):
        assert found(staff, "/admin/players/", q=typed) == [ada.id], typed
    assert found(staff, "/admin/players/", q="lovelace@example.co") == []


def test_a_players_page_shows_devices_and_kinds_of_sign_in_but_no_credential(staff, ada):
    link(ada.id, "email", "lovelace@example.com", "lovelace@example.com")
    ok(ada.post("/players/me/tokens", {"label": "Old phone"}))
    path = ada.open("rainboard")
    page = staff.get(f"/admin/players/{ada.id}/").text
    for shown in ("Old phone", "Mail", id_of(path)):
        assert shown in page
    for hidden in ("lovelace", *Token.objects.values_list("digest", flat=True)):
        assert hidden not in page


def test_no_live_secret_is_shown_even_to_staff_who_play(staff, ada):
    path = ada.begin("lords-of-color", staff.player)
    play_on(path, ada, staff.player, moves=3)
    salts = [event["sealed"]["salt"] for event in staff.player.events(path) if event["sealed"]]
    assert salts
    shown = every_page(staff, path, ada)
    assert "bid_placed" in shown
    for secret in (code_of(ada, path), stored(path).table.seed, *salts, "&quot;token&quot;"):
        assert secret not in shown


def test_live_codes_and_tokens_that_players_paste_are_hidden(staff, ada, bo):
    path = ada.begin("rainbow-world", bo)
    code, device_code = code_of(ada, path), ok(ada.post("/players/me/device-codes"))["code"]
    secrets = [code, code.lower().replace("-", ""), device_code, ada.token, ada.share(path).token]
    text = f"DEAD-BEEF /#/join/{' '.join(secrets)}"
    report(bo, path, message=say(ada, path, text))
    write(ada, path, text)
    shown = every_page(staff, path, ada) + staff.get(MATCHES, q=code).text
    assert "DEAD-BEEF /#/join/[hidden] [hidden] [hidden] [hidden] [hidden]" in shown
    assert [secret for secret in secrets if secret in shown] == []


def test_no_parameter_filters_or_orders_by_a_secret(staff, ada, bo):
    ada.open("rainboard"), bo.open("rainboard")
    probes = {"snapshot__gt": "\uffff", "tokens__digest__startswith": "x", "o": "snapshot", "role": "x"}
    for page in (MATCHES, "/admin/players/"):
        assert found(staff, page, **probes) == found(staff, page) != []


def test_player_text_stays_text(staff, new_player, bo):
    eve, text = new_player("<b>Eve</b>"), "<img src=x onerror=alert(1)> \x1b[2J\x9b\u202e"
    path = eve.begin("rainbow-world", bo)
    edit(eve, path, title="<img src=x>\u202e")
    report(bo, path, version=write(eve, path, text), comment="<img src=x>")
    staff.act("ban", player=eve.id, reason=text)
    shown = every_page(staff, path, eve)
    assert r"&lt;img src=x onerror=alert(1)&gt; \x1b[2J\x9b" + "\u202e\u202c\u2069" in shown
    assert "&lt;b&gt;Eve&lt;/b&gt;" in shown
    assert shown.count("\u202e") == shown.count("\u202e\u202c")
    for raw in ("<img src=x", "<b>Eve", "\x1b", "\x9b"):
        assert raw not in shown


def test_redacted_text_is_not_shown(staff, ada, bo):
    path = ada.begin("rainbow-world", bo)
    version = write(bo, path, "A regrettable remark.")
    assert [card["text"] for card in staff.match(path).context["cards"]] == ["A regrettable remark."]
    ok(bo.post(f"{path}/redactions", {"version": version}))
    assert "regrettable" not in staff.match(path).text


def test_a_long_log_is_paged(staff, ada, bo, monkeypatch):
    monkeypatch.setattr(match, "EVENTS_PER_PAGE", 3)
    path = ada.begin("rainbow-world", bo)

    def versions(number):
        return [event["version"] for event in staff.match(path, page=number).context["events"]]

    assert (versions(1), versions(2), versions("junk")) == ([1, 2, 3], [4], [1, 2, 3])


def test_long_talk_opens_at_its_end(staff, ada, monkeypatch):
    monkeypatch.setattr(pages, "ROWS_PER_PAGE", 2)
    path = ada.open("rainboard")
    for text in "abc":
        say(ada, path, text)
    assert [message.text for message in staff.match(path).context["talk"]] == ["c"]
    assert [message.text for message in staff.match(path, talk=1).context["talk"]] == ["a", "b"]


def test_reading_talk_is_recorded_once_an_hour(staff, ada):
    path = ada.open("rainboard")
    staff.match(path)
    say(ada, path, "Between us.")
    assert recorded() == []
    for minutes in (0, 59, 2):
        StaffAct.objects.update(created_at=F("created_at") - timedelta(minutes=minutes))
        assert "Between us." in staff.match(path).text
    assert recorded() == ["read_talk", "read_talk"]


def test_more_rows_need_no_more_queries(staff, ada, new_player):
    def add_rows_and_count():
        guest = new_player("Guest")
        path = ada.begin("rainbow-world", guest)
        edit(ada, path, title="A title")
        report(guest, path, message=say(ada, path, "Boo."))
        staff.act("rename", player=guest.id, name="Renamed")
        with CaptureQueriesContext(connection) as queries:
            for page in (*LISTS, f"/admin/players/{ada.id}/"):
                staff.get(page)
        return len(queries)

    assert add_rows_and_count() == add_rows_and_count()


@pytest.mark.parametrize("page", [MATCHES, "/admin/players/"])
def test_an_unknown_id_gets_a_page_that_says_so(staff, page):
    answer = staff.browser.get(f"{page}00000000-0000-4000-8000-000000000000/")
    assert (answer.status_code, "There is no such" in answer.text) == (404, True)


def test_no_page_edits_a_match(staff, ada):
    match = id_of(ada.open("rainboard"))
    for page in ("add/", f"{match}/change/", f"{match}/delete/"):
        assert staff.browser.post(MATCHES + page, {"post": "yes"}).status_code == 404


def test_a_code_is_hidden_beside_a_dash_and_with_spaces(staff, ada):
    path = ada.open("rainboard")
    invite, device = code_of(ada, path), ok(ada.post("/players/me/device-codes"))["code"]
    spaced = f"{device[:4]} {device[4:8]} {device[8:]}"
    say(ada, path, f"code-{invite}, {invite}-here, {invite.replace('-', ' ')}, type {spaced}")
    assert "code-[hidden], [hidden]-here, [hidden], type [hidden]" in staff.match(path).content.decode()
