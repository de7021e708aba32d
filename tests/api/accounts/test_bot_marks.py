import pytest

from tests.client import Player, ok, refusal


def change(player, **fields):
    return player.request("PATCH", "/players/me", fields)


def marks(match):
    return [seat["player"]["is_bot"] for seat in match["seats"]]


def test_a_player_can_sign_up_as_a_bot(stranger):
    made = ok(stranger.post("/players", {"name": "Robo", "is_bot": True}))
    assert made["is_bot"]
    assert ok(Player(token=made["token"]).get("/players/me"))["is_bot"]


def test_signing_up_needs_a_name(stranger):
    response = stranger.post("/players", {"is_bot": True})
    assert refusal(response) == (400, "invalid")
    assert [(each["field"], each["code"]) for each in response.json()["errors"]] == [("name", "required")]


def test_a_field_that_is_left_out_stays(ada):
    marked = {"id": ada.id, "name": "Ada", "is_staff": False, "is_bot": True}
    assert ok(change(ada, is_bot=True)) == ok(change(ada)) == marked
    assert ok(change(ada, name="Robo")) == ok(ada.get("/players/me")) == marked | {"name": "Robo"}


def test_the_mark_cannot_be_taken_off(ada):
    assert not ok(change(ada, is_bot=False))["is_bot"]
    ok(change(ada, is_bot=True))
    response = change(ada, name="Human", is_bot=False)
    assert (refusal(response), response.json()["facts"]["field"]) == ((400, "invalid"), "is_bot")
    assert ok(ada.get("/players/me")) == {"id": ada.id, "name": "Ada", "is_staff": False, "is_bot": True}


@pytest.mark.parametrize("field", ["label", "code"])
def test_a_field_for_signing_up_is_refused_later(ada, field):
    response = change(ada, name="Ada", **{field: "ABCD-EFGH"})
    assert refusal(response) == (400, "invalid")
    assert "only for signing up" in response.json()["detail"]


def test_a_new_mark_shows_in_a_running_match_and_changes_its_tag(ada, bo):
    path = ada.begin("rainboard", bo)
    before = ok(ada.get(path))
    ok(change(bo, is_bot=True))
    after = ok(ada.get(path, if_none_match=f'"{before["tag"]}"'))
    assert (marks(before), marks(after)) == ([False, False], [False, True])
    assert marks(ok(ada.get("/matches"))["results"][0]) == [False, True]


def test_the_mark_shows_wherever_the_player_does(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(change(bo, is_bot=True))
    shown = [
        ok(bo.post(f"{path}/messages", {"text": "Beep."})),
        ok(ada.get(f"{path}/messages"))["results"][0],
        ok(bo.post(f"{path}/shares", {})),
        ok(ada.post("/players/me/blocks", {"player": bo.id})),
        ok(bo.get("/players/me/data")),
    ]
    assert [each["player"]["is_bot"] for each in shown] == [True] * 5
    assert "Seat 0  Ada\nSeat 1  Bo (bot)\n" in ada.get(f"{path}/export.txt").content.decode()
