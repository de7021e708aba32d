import pytest

from tests.api.seating.tables import actions, finished, fork, held, listed, path_of, rematch, seated
from tests.client import ok, refusal


@pytest.fixture
def world(ada, bo, cy):
    return ada.begin("rainbow-world", bo, cy)


def test_a_removed_player_reads_nothing_of_a_private_match(world, ada, cy):
    ok(ada.delete(f"{world}/seats/2"))
    for route in ("", "/events", "/messages", "/stream", "/stacks", "/export", "/export.md", "/audit"):
        assert refusal(cy.get(world + route)) == (404, "not_found")
    assert listed(cy, "mine") == []


def test_a_retried_request_shows_a_removed_player_nothing_newer(ada, bo, cy):
    path = ada.begin("rainbow-world", bo)
    code = {"code": ok(ada.get(path))["code"]}
    joined = ok(cy.post("/matches/join", code, key="once"))
    ok(ada.delete(f"{path}/seats/2"))
    again = ok(cy.post("/matches/join", code, key="once"))
    assert (again["version"], again["code"]) == (joined["version"], None)


def test_a_retried_request_shows_a_removed_player_no_newer_title(ada, bo):
    path = ada.open("rainboard")
    code = {"code": ok(ada.get(path))["code"]}
    ok(bo.post("/matches/join", code, key="once"))
    ok(ada.delete(f"{path}/seats/1"))
    ok(ada.request("PATCH", path, {"title": "Without Bo", "description": "At last."}))
    again = ok(bo.post("/matches/join", code, key="once"))
    assert (again["title"], again["description"]) == (None, None)


def test_removing_an_absent_author_changes_the_code_but_freeing_their_seat_does_not(ada, bo):
    path = fork(ada, *finished(ada, bo, game="rainbow-world"))
    code = ok(ada.get(path))["code"]
    assert ok(ada.delete(f"{path}/seats/1"))["code"] == code
    assert ok(ada.delete(f"{path}/seats/1"))["seats"][1]["removed"]
    assert refusal(bo.post("/matches/join", {"code": code})) == (404, "not_found")


def test_a_match_is_not_listed_as_joinable_for_a_player_who_was_removed(ada, bo, cy):
    path = ada.open("rainboard", bo, visibility="public")
    ok(ada.delete(f"{path}/seats/1"))
    assert (listed(bo, "joinable"), listed(cy, "joinable")) == ([], [path])


def test_a_player_who_resigned_first_can_still_be_removed(world, ada, cy):
    ok(cy.post(f"{world}/resign"))
    assert ok(ada.get(world))["seats"][2]["removable"]
    ok(ada.delete(f"{world}/seats/2"))
    assert refusal(cy.get(world)) == (404, "not_found")


def test_only_the_new_code_lets_a_removed_player_back(world, ada, cy):
    old = ok(cy.get(world))["code"]
    new = ok(ada.delete(f"{world}/seats/2"))["code"]
    assert refusal(cy.post(f"{world}/join")) == (404, "not_found")
    assert refusal(cy.post("/matches/join", {"code": old})) == (404, "not_found")
    assert ok(cy.post("/matches/join", {"code": new}))["you"] == 2


def test_a_player_removed_from_a_public_match_is_only_a_spectator(ada, bo):
    path = ada.open("rainboard", bo, visibility="public")
    ok(ada.delete(f"{path}/seats/1"))
    assert (actions(bo, path), ok(bo.get(path))["code"]) == ([], None)
    assert refusal(bo.post(f"{path}/join"))[1] == "removed"
    assert refusal(bo.get(f"{path}/messages")) == (403, "not_seated")


def test_a_removed_player_has_no_part_in_the_rematch(ada, bo, cy):
    source = ada.begin("rainbow-world", bo, cy, visibility="public")
    ok(ada.delete(f"{source}/seats/2"))
    ok(bo.post(f"{source}/resign"))
    assert refusal(cy.post(f"{source}/rematch")) == (403, "not_seated")
    path = rematch(bo, source)
    assert seated(ok(ada.post(f"{path}/join"))) == [ada.id, bo.id]
    assert listed(cy, "invited") == []
    assert refusal(cy.post(f"{path}/join"))[1] == "removed"


def test_a_removed_author_is_not_invited_to_a_fork_from_before_the_removal(world, ada, bo, cy):
    version = ok(ada.get(world))["version"]
    ok(ada.delete(f"{world}/seats/2"))
    ok(bo.post(f"{world}/resign"))
    lobby = ok(bo.post(f"{world}/forks", {"version": version}))
    assert held(lobby) == [ada.id]
    assert refusal(cy.get(path_of(lobby))) == (404, "not_found")
