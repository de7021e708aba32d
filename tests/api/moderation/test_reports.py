from dataclasses import replace
from uuid import uuid4

import pytest

from api.models import Report
from api.moderation import reports
from tests.api.moderation.steps import continued, report, say, write
from tests.api.test_secrets import responses
from tests.client import ok, refusal
from tests.service import at_once, id_of

NOT_FOUND = (404, "not_found")


def kept():
    return list(Report.objects.order_by("created_at").values_list("kind", "author", "author_name", "copy"))


def entitle(host, path, **texts):
    ok(host.request("PATCH", path, texts))


def test_a_report_outlasts_deleting_redacting_renaming_and_erasing(world, ada, bo):
    message, version = say(bo, world), write(bo, world)
    ok(report(ada, world, "message", message=message))
    ok(report(ada, world, "card", version=version))
    ok(report(ada, world, "name", player=bo.id))
    ok(bo.delete(f"{world}/messages/{message}"))
    ok(bo.post(f"{world}/redactions", {"version": version}))
    ok(bo.request("PATCH", "/players/me", {"name": "Nice"}))
    copies = [("message", "Rude words"), ("card", "Rude card"), ("name", "Bo")]
    assert kept() == [(kind, bo.id, "Bo", copy) for kind, copy in copies]
    ok(bo.delete("/players/me"))
    assert kept() == [(kind, None, "Bo", copy) for kind, copy in copies]


def test_closing_a_report_empties_it(world, ada, bo):
    ok(report(ada, world, "message", message=say(bo, world), comment="Again"))
    reports.close(Report.objects.get())
    closed = Report.objects.get()
    assert (closed.copy, closed.comment, closed.author_name) == ("", "", "")
    assert closed.closed_at


def test_a_closed_report_is_deleted_after_a_year(clock, world, ada, bo):
    for _ in range(2):
        newest = ok(report(ada, world, "name", player=bo.id))["id"]
        reports.close(Report.objects.get(id=newest))
        clock.advance(366 * 24 * 3600)
    assert Report.objects.get().id == newest


def test_erasing_the_reporter_keeps_the_report_without_their_comment(world, ada, bo):
    ok(report(bo, world, "name", player=ada.id, comment="I live next door to her."))
    ok(bo.delete("/players/me"))
    assert list(Report.objects.values_list("reporter", "comment", "copy")) == [(None, "", "Ada")]


def test_a_copied_correction_leads_to_its_original_and_its_author(world, ada, bo):
    write(bo, world, "Kind card")
    version = ok(bo.move(world, "amend", card=1, text="Rude card"))["events"][0]["version"]
    grandchild = continued(continued(world, ada, bo), ada, bo)
    copy = ok(ada.get(f"{grandchild}/stacks/1"))["cards"][0]["written_at_version"]
    ok(report(ada, grandchild, "card", version=copy))
    assert kept() == [("card", bo.id, "Bo", "Rude card")]
    assert Report.objects.values_list("match", "version").get() == (id_of(world), version)


def test_a_title_is_laid_to_its_writer_and_not_to_a_later_host(world, ada, bo, cy):
    entitle(ada, world, title="Rude", description="Ruder")
    ok(ada.post(f"{world}/hand-over", {"seat": 1}))
    ok(report(bo, continued(world, bo, ada), "title"))
    assert kept() == [("title", ada.id, "Ada", "Rude\n\nRuder")]


def test_the_writer_of_a_title_can_report_the_description_of_a_later_host(world, ada, bo):
    entitle(ada, world, title="Kind")
    ok(ada.post(f"{world}/hand-over", {"seat": 1}))
    entitle(bo, world, description="Rude")
    ok(report(ada, world, "title"))
    assert kept() == [("title", bo.id, "Bo", "Kind\n\nRude")]


@pytest.mark.parametrize(("visibility", "allowed"), [("private", []), ("public", ["card", "name", "title"])])
def test_an_outsider_reports_only_what_they_can_read(ada, bo, cy, stranger, visibility, allowed):
    path = ada.begin("rainbow-world", bo, visibility=visibility)
    entitle(ada, path, title="Rude")
    things = {
        "message": {"message": say(bo, path)},
        "card": {"version": write(bo, path)},
        "name": {"player": bo.id},
        "title": {},
    }
    statuses = {kind: report(cy, path, kind, **fields).status_code for kind, fields in things.items()}
    assert statuses == {kind: 201 if kind in allowed else 404 for kind in things}
    assert refusal(report(stranger, path, "title")) == (401, "unauthenticated")


def test_a_private_match_answers_as_one_that_does_not_exist(world, ada, bo, cy):
    missing = report(cy, f"/matches/{uuid4()}", "title").json()
    assert report(cy, world, "title").json() == report(cy, world, "name", player=ada.id).json() == missing


def test_staff_report_from_any_match_that_they_read(world, bo, staff):
    ok(report(staff, world, "card", version=write(bo, world)))
    assert kept() == [("card", bo.id, "Bo", "Rude card")]


def test_words_that_are_gone_or_elsewhere_cannot_be_reported(world, ada, bo, cy):
    deleted, redacted = say(bo, world), write(bo, world)
    ok(bo.delete(f"{world}/messages/{deleted}"))
    ok(bo.post(f"{world}/redactions", {"version": redacted}))
    for message in (deleted, say(cy, cy.open("rainboard"))):
        assert refusal(report(ada, world, "message", message=message)) == NOT_FOUND
    for version in (redacted, 999):
        assert refusal(report(ada, world, "card", version=version)) == NOT_FOUND
    assert refusal(report(ada, world, "title")) == NOT_FOUND
    assert refusal(report(ada, world, "name", player=cy.id)) == NOT_FOUND
    ok(bo.delete("/players/me"))
    assert refusal(report(ada, world, "name", player=bo.id)) == NOT_FOUND


def test_the_sealed_seed_cannot_be_reported(world, bo):
    assert refusal(report(bo, world, "card", version=1)) == NOT_FOUND


def test_the_name_of_someone_who_left_the_lobby_can_be_reported(ada, bo):
    path = ada.open("rainboard", bo)
    ok(bo.post(f"{path}/resign"))
    ok(report(ada, path, "name", player=bo.id))
    assert kept() == [("name", bo.id, "Bo", "Bo")]


@pytest.mark.parametrize("stage", ["open", "begin"])
def test_a_removed_player_reports_only_the_names_that_they_saw(ada, bo, cy, new_player, stage):
    path, later = getattr(ada, stage)("rainbow-world", bo, cy), new_player("Di")
    message, code = say(ada, path), ok(ada.delete(f"{path}/seats/1"))["code"]
    ok(later.post("/matches/join", {"code": code}))
    ok(report(bo, path, "name", player=ada.id))
    assert refusal(report(bo, path, "name", player=later.id)) == NOT_FOUND
    assert refusal(report(bo, path, "message", message=message)) == NOT_FOUND


def test_reporting_twice_makes_one_report_with_the_newer_comment(world, ada, bo):
    message = say(bo, world)
    answers = [ok(report(ada, world, "message", message=message, comment=each)) for each in ("A", "B", " ")]
    assert answers == [answers[0]] * 3
    assert Report.objects.get().comment == "B"


def test_a_closed_report_is_not_opened_again(world, ada, bo):
    version = write(bo, world)
    ok(report(ada, world, "card", version=version))
    reports.close(Report.objects.get())
    assert ok(report(ada, world, "card", version=version, comment="Still"))["closed_at"]
    assert Report.objects.get().comment == ""


def test_a_name_is_one_report_across_matches_until_it_changes(world, ada, bo):
    ok(report(ada, world, "name", player=bo.id))
    ok(report(ada, ada.open("rainboard", bo), "name", player=bo.id))
    ok(bo.request("PATCH", "/players/me", {"name": "Worse"}))
    ok(report(ada, world, "name", player=bo.id))
    assert [copy for *_, copy in kept()] == ["Bo", "Worse"]


def test_players_who_report_each_other_twice_at_once_make_one_report_each(committing, world, ada, bo):
    both = [
        lambda: report(ada, world, "name", player=bo.id),
        lambda: report(bo, world, "name", player=ada.id),
    ]
    assert len({ok(answer)["id"] for answer in at_once(*both, *both)}) == Report.objects.count() == 2


def test_open_reports_are_bounded_for_each_player(world, ada, bo, monkeypatch):
    monkeypatch.setattr(reports, "MAX_OPEN_REPORTS", 1)
    message = say(bo, world)
    ok(report(ada, world, "name", player=bo.id))
    assert refusal(report(ada, world, "message", message=message)) == (409, "too_many")
    ok(report(bo, world, "name", player=ada.id))
    reports.close(Report.objects.get(reporter=ada.id))
    ok(report(ada, world, "message", message=message))


@pytest.mark.parametrize("rate", ["REPORTS", "REPORTS_BY_ADDRESS"])
def test_new_reports_are_limited_by_rate(world, ada, bo, monkeypatch, settings, rate):
    message = say(bo, world)
    settings.THROTTLE = True
    monkeypatch.setattr(reports, rate, replace(getattr(reports, rate), limit=1, seconds=2**40))
    ok(report(ada, world, "name", player=bo.id)), ok(report(ada, world, "name", player=bo.id))
    assert refusal(report(ada, world, "message", message=message)) == (429, "throttled")


def test_a_bad_report_is_refused_with_its_cause(world, ada, bo):
    def cause(kind, **fields):
        answer = report(ada, world, kind, **fields)
        assert refusal(answer) == (400, "invalid")
        return answer.json()["detail"]

    assert "must name the version" in cause("card")
    assert "can't name a player" in cause("title", player=bo.id)
    assert "your own" in cause("name", player=ada.id)
    assert cause("name", player="Bo").startswith("“Player”")
    assert cause("name", player=bo.id, comment="x" * 501).startswith("“Comment”")


def test_pasted_input_equals_clean_input(world, ada, bo):
    pasted = ok(report(ada, world, " Name", player=f" {bo.id.upper()}\n"))
    assert pasted == ok(report(ada, world, "name", player=bo.id))


def test_no_route_shows_a_report_to_the_reported_host(clock, world, ada, bo):
    message = say(ada, world)
    before = responses(ada, world)
    ok(report(bo, world, "message", message=message, comment="Please act."))
    ok(bo.post("/players/me/blocks", {"player": ada.id}))
    assert responses(ada, world) == before
