import pytest
from django.apps import apps

from api.accounts import services as accounts
from api.models import Token
from tests.client import Player, ok, refusal


def everything_stored():
    return "\n".join(str(row) for model in apps.get_models() for row in model.objects.values_list())


def test_signing_up_needs_only_a_name(ada):
    assert ok(ada.get("/players/me")) == {"id": ada.id, "name": "Ada", "is_staff": False, "is_bot": False}


def test_a_token_is_not_stored_in_plain_text(ada):
    assert ada.token not in everything_stored()


@pytest.mark.parametrize(
    ("typed", "kept"),
    [("  Ada \n Lovelace ", "Ada Lovelace"), ("Zoe\u0308", "Zoë"), ("李雷", "李雷"), ("x" * 40, "x" * 40)],
)
def test_names_are_normalized(ada, typed, kept):
    assert ok(ada.request("PATCH", "/players/me", {"name": typed}))["name"] == kept
    assert ok(ada.get("/players/me"))["name"] == kept


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\x1b[2Jb", "\u200b", "a\x00", "\ud800", 7, None])
def test_a_bad_name_is_refused_with_its_field(stranger, name):
    response = stranger.post("/players", {"name": name})
    assert refusal(response) == (400, "invalid")
    assert response.json()["errors"][0]["field"] == "name"


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer wrong", "Basic YTpi", "Bearer é"])
def test_a_missing_or_wrong_token_gets_401(stranger, header):
    response = stranger.get("/players/me", authorization=header)
    assert refusal(response) == (401, "unauthenticated")
    assert response["WWW-Authenticate"] == "Bearer"


def test_a_client_with_an_invalid_token_can_sign_up(db):
    assert Player(token="dead").post("/players", {"name": "Ada"}).status_code == 201


def test_the_token_list_marks_the_current_token(ada):
    issued = ok(ada.post("/players/me/tokens", {"label": "phone"}))
    phone = Player(ada.id, issued["token"])
    listed = ok(phone.get("/players/me/tokens"))["results"]
    assert {(token["label"], token["current"]) for token in listed} == {(None, False), ("phone", True)}


def test_a_player_cannot_delete_the_token_of_another(ada, bo):
    issued = ok(ada.post("/players/me/tokens"))
    assert refusal(bo.delete(f"/players/me/tokens/{issued['id']}")) == (404, "not_found")


def test_a_deleted_token_stops_working(ada):
    issued = ok(ada.post("/players/me/tokens"))
    phone = Player(ada.id, issued["token"])
    ok(phone.get("/players/me"))
    ok(ada.delete(f"/players/me/tokens/{issued['id']}"))
    assert refusal(phone.get("/players/me")) == (401, "unauthenticated")


def test_tokens_have_a_limit(ada, monkeypatch):
    monkeypatch.setattr(accounts, "MAX_TOKENS", 2)
    ok(ada.post("/players/me/tokens"))
    assert refusal(ada.post("/players/me/tokens")) == (409, "too_many_tokens")


def test_a_ticket_works_only_for_streams(ada, stranger):
    ticket = ok(ada.post("/players/me/stream-tickets"))["ticket"]
    assert refusal(stranger.get(f"/players/me?ticket={ticket}")) == (401, "unauthenticated")
    assert refusal(Player(token=ticket).get("/players/me")) == (401, "unauthenticated")


@pytest.fixture
def erased(new_player, bo, cy):
    """A player who has been erased, and the paths of their matches."""
    leaver = new_player("Quintessa Marlowe")
    world = leaver.begin("rainbow-world", bo, cy)
    duel = bo.begin("rainboard", leaver)
    lobby = leaver.open("rainboard", bo)
    watched = leaver.begin("rainboard", bo, cy, play=False)
    ok(leaver.move(world, "write_fact", text="The sea is sweet."))
    ok(leaver.post(f"{world}/messages", {"text": "Call me on the usual number."}))

    ok(leaver.delete("/players/me"))
    return leaver, world, duel, lobby, watched


def test_erasing_a_player_deletes_their_name_messages_and_tokens(erased):
    leaver, *_ = erased
    assert "Quintessa" not in everything_stored()
    assert "usual number" not in everything_stored()
    assert not Token.objects.filter(player=leaver.id).exists()


def test_the_matches_of_an_erased_player_get_a_new_host_and_pass_the_audit(erased, bo):
    _, world, duel, lobby, watched = erased
    for path, status in [(world, "active"), (duel, "finished"), (lobby, "lobby"), (watched, "active")]:
        match = ok(bo.get(path))
        assert (match["status"], match["host"]) == (status, bo.id)
        assert ok(bo.get(f"{path}/audit"))["ok"]
    assert {check["status"] for check in ok(bo.get(f"{duel}/audit"))["checks"]} == {"passed"}


def test_an_erased_player_is_shown_without_a_name(erased, bo):
    leaver, world, *_ = erased
    assert ok(bo.get(world))["seats"][0]["player"] == {"id": leaver.id, "name": None, "is_bot": False}
    assert bo.events(world)[0]["text"] == "A former player opened a match of Rainbow World."
