import pytest

from api.models import Message, StaffAct
from api.models.devices import Invitation
from api.staff.acts.record import LIFETIME, Actor
from api.staff.acts.words import delete_message
from api.staff.forms import CHANGES
from events.fields import new_id
from tests.api.moderation.steps import say, write
from tests.api.seating.tables import assert_verifies, path_of
from tests.api.staff.moderator import edit, recorded
from tests.client import ok, refusal
from tests.service import id_of


@pytest.fixture
def path(ada, bo):
    return ada.begin("rainbow-world", bo)


def end_and_fork(path, ada, bo):
    ok(bo.post(f"{path}/resign"))
    return path_of(ok(ada.post(f"{path}/forks")))


def texts(player, path):
    answer = ok(player.get(path))
    return answer["title"], answer["description"]


def test_a_message_is_deleted_once_and_recorded_without_its_words(staff, path, ada, bo):
    message = say(bo, path, "Boo.")
    staff.act("delete-message", message=message, reason="Rude.")
    assert staff.act("delete-message", message=message) == "This message has already been deleted."
    assert ok(ada.get(f"{path}/messages"))["results"] == []
    assert list(StaffAct.objects.values_list("staff", "act", "reason", "player", "match", "detail")) == [
        (staff.id, "delete_message", "Rude.", bo.id, id_of(path), "Message 1")
    ]


def test_an_act_needs_a_reason(staff, path, bo):
    answer = staff.act("delete-message", message=say(bo, path, "Boo."), reason=" \n")
    assert answer == "Nothing was changed. Reason: This field is required."
    assert Message.objects.get().text == "Boo."


def test_an_act_that_cannot_be_recorded_is_undone(staff, path, bo, monkeypatch):
    monkeypatch.setattr(StaffAct, "save", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        delete_message(Actor(staff.id, "Rude."), say(bo, path, "Boo."))
    assert Message.objects.get().text == "Boo."


@pytest.mark.parametrize("id", [new_id(), "junk\0"], ids=["unknown", "malformed"])
def test_an_act_on_something_that_does_not_exist_gets_a_message(staff, id):
    fields = dict.fromkeys(["message", "match", "player", "report", "invitation"], id)
    for act in CHANGES:
        assert staff.act(act, version=1, name="Ada", **fields), act
    assert recorded() == []


def test_redacting_a_copy_redacts_its_original(staff, path, ada, bo, django_capture_on_commit_callbacks):
    write(bo, path, "Regrettable.")
    fork = end_and_fork(path, ada, bo)
    (copy,) = staff.match(fork).context["cards"]
    with django_capture_on_commit_callbacks(execute=True):
        staff.act("redact", match=id_of(fork), version=copy["version"])
    assert "already been redacted" in staff.act("redact", match=id_of(fork), version=copy["version"])
    assert "Regrettable" not in str(ada.events(path) + ada.events(fork))
    assert list(StaffAct.objects.values_list("player", "match")) == [(bo.id, id_of(path))]
    assert_verifies(ada, path)


def test_a_new_name_follows_the_rules_for_names(staff, path, ada, bo):
    assert "New name: Use at least one" in staff.act("rename", player=bo.id, name="\u200b")
    assert "at most 40" in staff.act("rename", player=bo.id, name="x" * 41)
    staff.act("rename", player=bo.id, name="  Player   7 ")
    assert "already has that name" in staff.act("rename", player=bo.id, name="Player 7")
    assert ok(ada.get(path))["seats"][1]["label"] == "Player 7"
    assert recorded() == ["rename"]


def test_staff_can_mark_a_player_as_a_bot(staff, path, ada, bo):
    staff.act("mark-bot", player=bo.id)
    assert "already marked" in staff.act("mark-bot", player=bo.id)
    assert ok(ada.get(path))["seats"][1]["player"]["is_bot"]
    assert staff.match(path).context["seats"][1]["notes"] == ["bot"]
    assert recorded() == ["mark_bot"]


def test_clearing_a_title_clears_its_copies_and_nothing_else(staff, path, ada, bo):
    unrelated = ada.open("rainboard")
    for each in (path, unrelated):
        edit(ada, each, title="Rude", description="Ruder")
    write(bo, path, "A fact.")
    fork, sibling = end_and_fork(path, ada, bo), path_of(ok(bo.post(f"{path}/forks")))
    edit(bo, sibling, title="Polite")
    staff.act("clear-title", match=id_of(fork))
    assert [texts(ada, each) for each in (path, fork, sibling, unrelated)] == [
        *[(None, None)] * 2,
        ("Polite", None),
        ("Rude", "Ruder"),
    ]


def test_erasing_a_player_takes_their_title_and_its_copies_but_not_a_later_hosts_words(path, ada, bo):
    edit(ada, path, title="By Ada")
    ok(ada.post(f"{path}/hand-over", {"seat": 1}))
    edit(bo, path, description="By Bo")
    write(bo, path, "A fact.")
    fork = end_and_fork(path, bo, ada)
    ok(ada.delete("/players/me"))
    assert texts(bo, path) == texts(bo, fork) == (None, "By Bo")


def test_an_unpublished_match_needs_everyones_agreement_again(staff, path, ada, bo, stranger):
    ok(bo.post(f"{path}/resign"))
    for player in (ada, bo):
        edit(player, path, visibility="public")
    staff.act("unpublish", match=id_of(path))
    assert staff.act("unpublish", match=id_of(path)) == "This match is not published."
    edit(ada, path, visibility="public")
    assert refusal(stranger.get(path)) == (404, "not_found")


def test_an_invitation_is_shown_once_and_works_until_it_is_revoked(staff, stranger, settings):
    settings.SIGN_UP = "invite"
    form = {"act": new_id(), "uses": 2, "days": 7, "reason": "For the twins."}
    page = staff.browser.post("/admin/invitations/", form)
    code = page.context["code"]
    assert f"/#/welcome/{code}" in page.text
    again = staff.browser.post("/admin/invitations/", form, follow=True).text
    assert ("already been issued" in again, "For the twins." in again, code in again) == (True, True, False)
    ok(stranger.post("/players", {"name": "Di", "code": code}))
    staff.act("revoke-invitation", invitation=Invitation.objects.get().id)
    assert refusal(stranger.post("/players", {"name": "Ed", "code": code})) == (403, "invitation_needed")
    assert recorded() == ["issue_invitation", "revoke_invitation"]


def test_old_acts_are_pruned_except_a_ban_that_lasts(staff, ada, bo):
    staff.act("ban", player=ada.id)
    staff.act("rename", player=ada.id, name="Player 7")
    StaffAct.objects.update(created_at=StaffAct.objects.first().created_at - 2 * LIFETIME)
    staff.act("ban", player=bo.id)
    assert recorded() == ["ban", "ban"]


def test_the_record_is_searched_by_player_staff_or_act(staff, ada, bo):
    staff.act("ban", player=ada.id)
    staff.act("rename", player=bo.id, name="Player 7")

    def found(**query):
        return [act.act for act in staff.get("/admin/acts/", **query).context["page"]]

    assert (found(q="ada"), found(q="Mo"), found(act="rename")) == (["ban"], ["rename", "ban"], ["rename"])
