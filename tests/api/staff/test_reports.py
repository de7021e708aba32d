import re

import pytest

from api.models import Player, Report, StaffAct
from tests.api.moderation.steps import say, write
from tests.api.staff.moderator import Moderator, edit, recorded, report
from tests.client import ok

QUEUE = "/admin/reports/"


@pytest.fixture
def path(ada, bo):
    return ada.begin("rainbow-world", bo)


def offered(staff, id):
    return re.findall(r'action="/admin/acts/([\w-]+)/"', staff.get(QUEUE, q=id).text)


def test_staff_land_on_the_open_reports_oldest_first(staff, path, ada, bo):
    filed = [report(bo, path, message=say(ada, path, text)) for text in ("First", "Second")]
    page = staff.browser.get("/admin/", follow=True)
    assert [case.report.id for case in page.context["cases"]] == filed


def test_a_report_shows_its_copy_and_the_talk_around_a_deleted_message(staff, path, ada, bo):
    say(bo, path, "Good luck!")
    message = say(ada, path, "You will need it.")
    id = report(bo, path, message=message, comment="Unkind")
    ok(ada.delete(f"{path}/messages/{message}"))
    page = staff.get(QUEUE).text
    for shown in ("You will need it.", "Unkind", "Good luck!", "already gone"):
        assert shown in page
    assert "delete-message" not in offered(staff, id)


def test_each_kind_of_report_offers_its_own_act(staff, path, ada, bo):
    edit(ada, path, title="A title")
    for act, what in {
        "delete-message": {"message": say(ada, path, "Boo.")},
        "redact": {"version": write(ada, path, "Boo.")},
        "rename": {"player": ada.id},
        "clear-title": {},
    }.items():
        assert offered(staff, report(bo, path, **what)) == [act, "remove-seat", "ban", "close-report"]


def test_an_act_can_close_its_report(staff, path, ada, bo):
    message = say(ada, path, "Boo.")
    staff.act("delete-message", message=message, close_report=report(bo, path, message=message))
    assert recorded() == ["delete_message", "close_report"]
    assert "No report is waiting" in staff.get(QUEUE).text


def test_a_closed_report_is_found_with_its_reason_and_without_its_copy(staff, path, ada, bo):
    id = report(bo, path, message=say(ada, path, "Boo."))
    staff.act("close-report", report=id, reason="A joke between friends.")
    assert staff.act("close-report", report=id) == "This report has already been closed."
    page = staff.get(QUEUE, state="closed", q="ada").text
    assert ("A joke between friends." in page, "Boo." in page) == (True, False)
    assert StaffAct.objects.count() == 1


def test_a_report_outlasts_its_author_and_its_reporter(staff, path, ada, bo):
    id = report(bo, path, player=ada.id)
    for player in (ada, bo):
        ok(player.delete("/players/me"))
    assert offered(staff, id) == ["close-report"]
    assert staff.act("close-report", report=id) == "The report has been closed."


def test_staff_close_a_report_about_themselves_only_if_there_is_no_other_staff(staff, ada, bo):
    other, path = Moderator(ada), ada.open("rainboard", bo)
    id = report(bo, path, player=ada.id)
    assert "other staff must close it" in other.act("close-report", report=id)
    Player.objects.filter(id=staff.id).update(is_staff=False)
    other.act("close-report", report=id)
    assert Report.objects.get().closed_at
