from tests.api.seating.tables import assert_verifies, finished, fork, seated
from tests.client import ok, refusal


def test_a_guest_who_forks_keeps_their_pawns_whoever_joins_first(ada, bo, cy):
    source, start = finished(ada, bo, cy, bots=["easy"])
    path = fork(cy, source, start)
    assert [ok(player.post(f"{path}/join"))["you"] for player in (bo, ada)] == [2, 0]
    started = ok(cy.post(f"{path}/start"))
    assert seated(started) == [ada.id, "easy", bo.id, cy.id]
    assert (started["you"], started["state"]["pawns"]) == (3, start["state"]["pawns"])
    assert_verifies(bo, path)


def test_a_forked_world_credits_each_card_to_its_author(ada, bo):
    source = ada.begin("rainbow-world", bo)
    ok(ada.move(source, "write_fact", text="A river runs uphill."))
    position = ok(bo.move(source, "write_fact", text="The moon hums."))["match"]
    ok(bo.post(f"{source}/resign"))
    path = fork(bo, source, position)
    ok(ada.post(f"{path}/join"))
    started = ok(bo.post(f"{path}/start"))
    authors = {
        each["top"]["text"]: seated(started)[each["top"]["seat"]] for each in started["state"]["stacks"]
    }
    assert authors == {"A river runs uphill.": ada.id, "The moon hums.": bo.id}


def test_a_player_who_leaves_a_forks_lobby_comes_back_to_the_same_seat(ada, bo, cy):
    source, start = finished(ada, bo, cy)
    path = fork(ada, source, start)
    ok(bo.post(f"{path}/resign"))
    ok(cy.post(f"{path}/resign"))
    assert ok(cy.post(f"{path}/join"))["you"] == 2


def test_a_competitive_fork_starts_only_when_every_side_is_played(ada, bo, cy):
    source, start = finished(ada, bo, cy)
    path = fork(ada, source, start)
    ok(cy.post(f"{path}/join"))
    assert refusal(ada.post(f"{path}/start")) == (409, "too_few_players")
    ok(ada.post(f"{path}/bots", {"level": "easy"}))
    assert seated(ok(ada.post(f"{path}/start"))) == [ada.id, "easy", cy.id]
