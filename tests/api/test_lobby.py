import pytest

from api.models import Player
from tests.client import ok, refusal
from tests.service import play_on, work


def kinds(match):
    return [
        seat["player"]["name"] if seat["player"] else seat["level"] or seat["kind"] for seat in match["seats"]
    ]


def code_of(player, path):
    return ok(player.get(path))["code"]


def test_creating_a_match_returns_a_lobby_with_default_options(ada):
    response = ada.post("/matches", {"game": " RainBoard ", "bots": ["Easy"], "max_seats": 4})
    match = ok(response)
    assert (response.status_code, response["Location"]) == (201, f"/api/v1/matches/{match['id']}")
    assert (match["status"], match["state"], match["you"], match["seeded"]) == ("lobby", None, 0, False)
    assert match["options"] == {"win": "group", "setup": "players", "max_turns": 1000}
    assert match["can"] == ["add_bot", "start", "resign"]


def test_seats_are_ordered_host_then_bots_then_guests(ada, bo):
    match = ok(ada.post("/matches", {"game": "rainboard", "bots": ["Easy"], "max_seats": 4}))
    joined = ok(bo.post("/matches/join", {"code": match["code"]}))
    assert (kinds(joined), joined["you"], joined["can"]) == (["Ada", "easy", "Bo"], 2, ["resign"])


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess"}, "rainboard"),
        ({"game": "rainboard", "max_seats": 7}, "2 to 6"),
        ({"game": "rainboard", "max_seats": 2, "bots": ["easy", "easy"]}, "too many bots"),
        ({"game": "rainboard", "options": {"max_turns": 5}}, "“Max turns” in “options”"),
        ({"game": "rainboard", "options": {"colour": "red"}}, "“Colour” in “options”"),
        ({"game": "rainboard", "turn_seconds": 4}, "“Turn seconds”"),
        ({"game": "rainboard", "seed": "x", "visibility": "public"}, "seed"),
        ({"game": "rainbow-world", "bots": ["easy"]}, "no easy bot"),
        ({"game": "rainbow-world", "turn_seconds": 60}, "turn clock"),
    ],
)
def test_invalid_match_settings_are_rejected_with_the_cause(ada, body, cause):
    response = ada.post("/matches", body)
    assert refusal(response) == (400, "invalid")
    assert cause in response.json()["detail"]
    assert ok(ada.get("/matches"))["results"] == []


def test_an_invite_code_shows_a_preview_without_a_token(ada, stranger):
    path = ada.open("rainboard")
    code = code_of(ada, path)
    preview = ok(stranger.get(f"/invites/{code.lower()}"))
    assert (kinds(preview), preview["code"], preview["can"]) == (["Ada"], None, ["join"])


def test_any_spelling_of_an_invite_code_joins_once(ada, bo):
    code = code_of(ada, ada.open("rainboard"))
    spellings = [f" {code.lower()} ", code.replace("-", " – "), code.replace("0", "O").replace("1", "l")]
    assert {ok(bo.post("/matches/join", {"code": each}))["version"] for each in spellings} == {3}


def test_an_unknown_invite_code_is_not_found(bo):
    assert refusal(bo.post("/matches/join", {"code": "nope"})) == (404, "not_found")


def test_a_private_match_is_not_found_for_outsiders(ada, bo, stranger):
    path = ada.open("rainboard")
    for response in (bo.get(path), stranger.get(path), bo.post(f"{path}/join"), bo.post(f"{path}/start")):
        assert refusal(response) == (404, "not_found")


def test_staff_read_a_private_match_as_spectators(ada, bo):
    path = ada.open("rainboard")
    Player.objects.filter(id=bo.id).update(is_staff=True)
    assert (ok(bo.get(path))["code"], ok(bo.get(path))["you"]) == (None, None)


def test_anyone_can_read_a_public_match_without_its_code(ada, stranger):
    path = ada.open("rainboard", visibility="public")
    assert code_of(stranger, path) is None


def test_any_player_can_join_a_public_match(ada, bo):
    path = ada.open("rainboard", visibility="public")
    assert ok(bo.post(f"{path}/join"))["code"] == code_of(ada, path)


def test_a_full_match_accepts_no_player_or_bot(ada, bo, cy):
    path = ada.open("rainboard", bo, max_seats=2)
    join = {"code": code_of(ada, path)}
    assert refusal(cy.post("/matches/join", join)) == (409, "match_full")
    assert refusal(ada.post(f"{path}/bots", {"level": "easy"})) == (409, "match_full")


def test_a_started_match_rejects_lobby_commands(ada, bo, cy):
    path = ada.open("rainboard", bo, max_seats=2)
    join = {"code": code_of(ada, path)}
    ok(ada.post(f"{path}/start"))
    for response in (
        cy.post("/matches/join", join),
        ada.post(f"{path}/start"),
        ada.delete(f"{path}/seats/1"),
    ):
        assert refusal(response) == (409, "already_started")


def test_a_match_cannot_start_with_too_few_players(ada):
    assert refusal(ada.post(ada.open("rainboard") + "/start")) == (409, "too_few_players")


def test_only_the_host_starts_adds_bots_and_removes_others(ada, bo):
    path = ada.open("rainboard", bo)
    attempts = (
        bo.post(f"{path}/start"),
        bo.post(f"{path}/bots", {"level": "easy"}),
        bo.delete(f"{path}/seats/0"),
    )
    assert {refusal(response) for response in attempts} == {(403, "not_host")}


def test_removing_an_unknown_seat_is_not_found(ada, bo):
    path = ada.open("rainboard", bo)
    assert refusal(ada.delete(f"{path}/seats/5")) == (404, "not_found")


def test_leaving_keeps_the_invite_code(ada, bo, cy):
    path = ada.open("rainboard", bo, cy)
    code = code_of(ada, path)
    assert ok(cy.delete(f"{path}/seats/2"))["you"] is None
    assert code_of(ada, path) == code


def test_removing_a_player_changes_the_invite_code(ada, bo):
    path = ada.open("rainboard", bo)
    code = code_of(ada, path)
    assert kinds(ok(ada.delete(f"{path}/seats/1"))) == ["Ada"]
    assert refusal(bo.post("/matches/join", {"code": code})) == (404, "not_found")
    assert refusal(bo.get(path)) == (404, "not_found")


def test_the_next_person_becomes_host_when_the_host_leaves(ada, bo):
    path = ada.open("rainboard", bo, bots=["easy"])
    ok(ada.delete(f"{path}/seats/0"))
    match = ok(bo.get(path))
    assert (match["host"], kinds(match), match["you"]) == (bo.id, ["easy", "Bo"], 1)


def test_a_lobby_is_abandoned_when_its_last_person_leaves(ada, bo):
    path = ada.open("rainboard", bo, bots=["easy"])
    ok(ada.delete(f"{path}/seats/0"))
    assert ok(bo.post(f"{path}/resign"))["outcome"] == {"winners": [], "reason": "abandoned"}


def test_automata_take_the_free_seats_at_the_start(ada):
    assert kinds(ok(ada.get(ada.begin("lords-of-color", bots=["easy"])))) == ["Ada", "easy", "automaton"]


def test_entropy_from_joining_and_starting_changes_the_dice(ada, bo):
    def board(joining, starting):
        path = ada.open("rainboard", options={"setup": "random"})
        ok(bo.post("/matches/join", {"code": code_of(ada, path), "entropy": joining}))
        return str(ok(ada.post(f"{path}/start", {"entropy": starting}))["state"])

    assert board("a", "b") == board("a", "b")
    assert len({board("a", "b"), board("c", "b"), board("a", "c"), board(None, None)}) == 4


def test_a_player_can_join_rainbow_world_after_the_start(ada, bo, cy):
    path = ada.begin("rainbow-world", bo, max_seats=3)
    assert ok(cy.post("/matches/join", {"code": code_of(ada, path)}))["you"] == 2


def test_a_player_removed_from_rainbow_world_loses_the_seat_to_a_new_player(ada, bo, cy, new_player):
    path = ada.begin("rainbow-world", bo, max_seats=3)
    ok(cy.post("/matches/join", {"code": code_of(ada, path)}))
    assert ok(ada.delete(f"{path}/seats/2"))["seats"][2]["resigned"]
    assert refusal(cy.move(path, "write_fact", text="I am still here.")) == (404, "not_found")
    assert ok(new_player("Di").post("/matches/join", {"code": code_of(ada, path)}))["you"] == 3


def test_the_last_seat_left_wins_by_resignation(ada, bo):
    path = ada.begin("rainboard", bo)
    assert ok(ada.post(f"{path}/resign"))["outcome"] == {"winners": [1], "reason": "resignation"}


def test_nobody_can_resign_from_a_finished_match(ada, bo):
    path = ada.begin("rainboard", bo)
    ok(ada.post(f"{path}/resign"))
    assert refusal(bo.post(f"{path}/resign")) == (409, "not_active")


def test_a_bot_replaces_a_player_who_resigns(ada, bo):
    path = ada.begin("rainboard", bo, bots=["easy", "easy"], rules=1)
    assert ok(ada.post(f"{path}/resign"))["host"] == bo.id
    # Nobody can win during the set-up, which takes more moves than these.
    play_on(path, bo, moves=2)
    assert {
        event["command"]["by"] for event in bo.events(path) if event["seat"] == 0 and event["command"]
    } == {
        "player",
        "bot",
    }


def test_a_player_cannot_resign_twice(ada, bo):
    path = ada.begin("rainboard", bo, bots=["easy", "easy"])
    ok(ada.post(f"{path}/resign"))
    assert refusal(ada.post(f"{path}/resign")) == (403, "not_seated")


def test_a_match_is_abandoned_when_its_last_person_resigns(ada, bo):
    path = ada.begin("rainboard", bo, bots=["easy", "easy"])
    ok(ada.post(f"{path}/resign"))
    assert ok(bo.post(f"{path}/resign"))["outcome"] == {"winners": [], "reason": "abandoned"}


def test_a_host_without_a_seat_watches_bots_and_ends_the_match_by_resigning(ada):
    path = ada.begin("rainboard", bots=["easy", "easy"], play=False)
    work(path, steps=3)
    assert ada.legal_moves(path) == []
    assert ok(ada.post(f"{path}/resign"))["outcome"] == {"winners": [], "reason": "ended_by_host"}
