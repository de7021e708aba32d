"""Staff's removal of a seat."""

import pytest

from games.audit.matches import audit_match
from games.engine import versions
from tests.api.moderation.steps import say, write
from tests.api.seating.tables import finished, fork, held, listed, rematch, seated
from tests.api.staff.moderator import code_of, recorded
from tests.client import ok, refusal
from tests.service import id_of


@pytest.fixture(params=[1, 2], ids=["engine 1", "engine 2"])
def engine(request, monkeypatch):
    monkeypatch.setattr(versions, "newest", lambda: versions.get(request.param))


def told(player, path):
    return [event["text"] for event in player.events(path)]


def assert_is_out(player, path):
    assert refusal(player.get(path)) == (404, "not_found")
    assert path not in listed(player, "mine")
    assert audit_match(id_of(path)).faults == []


@pytest.mark.parametrize("game", ["rainboard", "lords-of-color", "rainbow-world"])
def test_a_match_goes_on_without_its_removed_host(engine, game, staff, ada, bo, cy):
    path = ada.begin(game, bo, cy)
    code = code_of(ada, path)
    staff.remove(path, ada)
    answer = ok(bo.get(path))
    assert (answer["status"], answer["host"], answer["seats"][0]["removed"]) == ("active", bo.id, True)
    assert "Ada was removed by staff." in told(bo, path)
    assert refusal(ada.post("/matches/join", {"code": code})) == (404, "not_found")
    assert_is_out(ada, path)


def test_a_repeated_removal_from_a_lobby_hits_nobody_else(engine, staff, ada, bo, cy):
    path = ada.open("rainboard", bo, cy, visibility="public")
    staff.remove(path, ada)
    assert staff.remove(path, ada) == "This player is no longer in the match."
    assert seated(ok(bo.get(path))) == [bo.id, cy.id]
    assert told(bo, path)[-2:] == [
        "Ada was removed by staff.",
        "Staff removed the host, and Bo is now the host.",
    ]
    assert refusal(ada.post(f"{path}/join")) == (403, "removed")
    assert (recorded(), audit_match(id_of(path)).faults) == (["remove_seat"], [])


def test_a_host_whose_removal_ends_the_match_keeps_no_part_in_it(engine, staff, ada, bo):
    path = ada.begin("rainboard", bo)
    staff.remove(path, ada)
    assert ok(bo.get(path))["outcome_text"] == "Bo won. All other seats resigned or were removed."
    assert held(ok(bo.post(f"{path}/rematch"))) == []
    assert_is_out(ada, path)


def test_a_lobby_ends_with_its_only_person(staff, ada):
    path = ada.open("rainboard", bots=["easy"])
    staff.remove(path, ada)
    assert ok(staff.player.get(path))["outcome"]["reason"] == "abandoned"
    assert_is_out(ada, path)


def test_a_removed_host_whom_nobody_replaces_cannot_delete_the_talk_of_others(staff, ada, bo):
    path = ada.open("rainboard", bo, visibility="public")
    message = say(bo, path, "Hello")
    ok(bo.post(f"{path}/resign"))
    staff.remove(path, ada)
    assert refusal(ada.delete(f"{path}/messages/{message}")) == (403, "not_host")


def test_a_removed_host_whom_nobody_replaces_cannot_redact_the_cards_of_others(staff, ada, bo):
    world = ada.begin("rainbow-world", bo, visibility="public")
    write(bo, world, "Salt is money.")
    ok(bo.post(f"{world}/resign"))
    path = fork(ada, world, ok(ada.get(world)))
    version = next(event["version"] for event in ada.events(path) if event["type"] == "text_copied")
    staff.remove(path, ada)
    assert refusal(ada.post(f"{path}/redactions", {"version": version})) == (403, "not_host")


def test_a_host_without_a_seat_is_replaced(engine, staff, ada, bo, cy):
    path = ada.begin("rainboard", bo, cy, play=False)
    staff.remove(path, ada)
    assert ok(bo.get(path))["host"] == bo.id
    assert_is_out(ada, path)


def test_a_match_of_bots_ends_with_its_host(staff, ada):
    path = ada.begin("rainboard", bots=["easy", "easy"], play=False)
    staff.remove(path, ada)
    assert told(staff.player, path)[-1] == "Staff removed the host, and no person was playing."
    assert audit_match(id_of(path)).faults == []


def test_a_player_who_has_resigned_can_still_be_removed(staff, ada, bo, cy):
    path = ada.begin("rainboard", bo, cy)
    ok(cy.post(f"{path}/resign"))
    staff.remove(path, cy)
    assert ok(ada.get(path))["status"] == "active"
    assert_is_out(cy, path)


def test_a_held_seat_is_freed(staff, ada, bo):
    path = rematch(ada, finished(ada, bo)[0])
    staff.remove(path, bo)
    assert told(ada, path)[-1] == "Staff freed the seat that was held for Bo."
    assert_is_out(bo, path)


def test_an_absent_author_cannot_come_back_to_a_world(staff, ada, bo, cy):
    path = fork(ada, *finished(ada, bo, cy, game="rainbow-world"))
    ok(bo.post(f"{path}/join"))
    ok(ada.post(f"{path}/start"))
    staff.remove(path, cy)
    assert refusal(cy.post(f"{path}/join")) == (404, "not_found")
    assert_is_out(cy, path)


def test_a_finished_match_keeps_its_seats(staff, ada, bo):
    assert staff.remove(finished(ada, bo)[0], bo) == "This match is over."


def test_staff_cannot_remove_their_own_rival(staff, ada):
    path = ada.begin("rainboard", staff.player)
    assert "You are playing against this player" in staff.remove(path, ada)
    assert "still in: 1" in staff.act("ban", player=ada.id, remove_seats="on")
    assert ok(staff.player.get(path))["status"] == "active"
