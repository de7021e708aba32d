import pytest

from tests.api.seating.tables import actions, finished, fork, held, listed, path_of, rematch, seated
from tests.client import ok, refusal


@pytest.fixture(params=["rematch", "fork"])
def again(request):
    """Opens a rematch or a fork of what `finished` gave."""
    return fork if request.param == "fork" else lambda player, path, _: rematch(player, path)


def test_whoever_opens_it_hosts_it_and_the_others_seats_are_held(again, ada, bo):
    lobby = ok(bo.get(again(bo, *finished(ada, bo))))
    assert (lobby["host"], seated(lobby), held(lobby)) == (bo.id, [ada.id, bo.id], [ada.id])


def test_an_invited_player_finds_it_and_may_look_at_its_lobby(again, ada, bo, cy):
    path = again(bo, *finished(ada, bo))
    assert [listed(player, "invited") for player in (ada, bo, cy)] == [[path], [], []]
    lobby = ok(ada.get(path))
    assert (lobby["invited"], lobby["you"], lobby["code"], lobby["can"]) == (
        True,
        None,
        None,
        ["join", "resign"],
    )
    assert refusal(cy.get(path)) == (404, "not_found")
    ok(ada.post(f"{path}/join"))
    assert listed(ada, "invited") == []


def test_a_passer_by_cannot_take_a_held_seat(again, ada, bo, cy):
    path = again(ada, *finished(ada, bo, visibility="public", max_seats=2))
    assert (actions(cy, path), listed(cy, "joinable")) == ([], [])
    assert refusal(cy.post(f"{path}/join")) == (409, "match_full")
    assert refusal(cy.post("/matches/join", {"code": ok(ada.get(path))["code"]})) == (409, "match_full")


def test_a_seat_that_the_host_has_freed_is_open_to_anyone(again, ada, bo, cy):
    path = again(ada, *finished(ada, bo, visibility="public", max_seats=2))
    ok(ada.delete(f"{path}/seats/1"))
    assert listed(bo, "invited") == []
    assert seated(ok(cy.post(f"{path}/join"))) == [ada.id, cy.id]


def test_a_public_world_admits_newcomers_once_its_absent_authors_seats_are_freed(ada, bo, cy):
    path = fork(ada, *finished(ada, bo, game="rainbow-world", visibility="public"))
    assert refusal(cy.post(f"{path}/join")) == (409, "match_full")
    ok(ada.delete(f"{path}/seats/1"))
    assert seated(ok(cy.post(f"{path}/join"))) == [ada.id, bo.id, cy.id]


def test_the_host_can_fill_a_held_seat_with_a_bot(again, ada, bo):
    path = again(bo, *finished(ada, bo))
    assert seated(ok(bo.post(f"{path}/bots", {"level": "easy", "seat": 0}))) == ["easy", bo.id]
    assert listed(ada, "invited") == []


def test_an_invited_player_can_decline(again, ada, bo):
    path = again(ada, *finished(ada, bo))
    ok(bo.post(f"{path}/resign"))
    assert (held(ok(ada.get(path))), listed(bo, "invited")) == ([], [])


def test_erasing_an_invited_player_frees_their_seat(again, ada, bo):
    path = again(ada, *finished(ada, bo))
    ok(bo.delete("/players/me"))
    assert held(ok(ada.get(path))) == []


def test_a_watcher_who_opens_it_stays_a_watcher(again, ada, bo, cy):
    lobby = ok(ada.get(again(ada, *finished(ada, bo, cy, play=False))))
    assert (lobby["host"], lobby["you"], held(lobby)) == (ada.id, None, [bo.id, cy.id])


def test_a_watcher_who_accepts_a_players_rematch_stays_a_watcher(ada, bo, cy):
    source, _ = finished(ada, bo, cy, play=False)
    path = rematch(bo, source)
    assert listed(ada, "invited") == [path]
    lobby = ok(ada.post(f"{source}/rematch"))
    assert (path_of(lobby), lobby["you"], seated(lobby)) == (path, None, [bo.id, cy.id])


def test_someone_who_missed_the_rematch_is_offered_another_only_when_it_is_over(ada, bo, cy):
    source, _ = finished(ada, bo, cy)
    path = rematch(ada, source)
    assert rematch(cy, source) == path
    assert seated(ok(ada.post(f"{path}/start"))) == [ada.id, cy.id]
    assert (listed(bo, "invited"), ok(bo.get(source))["can"]) == ([], ["fork"])
    ok(cy.post(f"{path}/resign"))
    assert "rematch" in actions(bo, source)
    assert rematch(bo, source) != path


def test_a_join_that_is_accepted_gives_a_seat_to_someone_who_had_left(ada, bo, cy):
    path = ada.begin("rainbow-world", bo, cy)
    ok(bo.post(f"{path}/resign"))
    assert "join" in actions(bo, path)
    assert not ok(bo.post(f"{path}/join"))["seats"][1]["resigned"]
    ok(bo.move(path, "write_fact", text="A river runs uphill."))
