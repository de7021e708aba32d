import pytest

from tests.client import ok, refusal


def test_anyone_can_list_the_games(stranger):
    games = {game["id"]: game for game in ok(stranger.get("/games"))["results"]}
    seats = {id: (game["min_seats"], game["max_seats"]) for id, game in games.items()}
    assert seats.items() >= {"lords-of-color": (1, 3), "rainboard": (2, 6), "rainbow-world": (2, 12)}.items()
    assert games["rainboard"]["bot_levels"] == ["easy", "normal", "hard"]
    assert games["rainbow-world"]["bot_levels"] == []


@pytest.mark.parametrize(
    "name", ["lords-of-color", "Lords%20of%20Color", "LORDS_OF_COLOR", "lords-of-color?rules=1"]
)
def test_the_detail_of_a_game_has_its_options_and_components(stranger, name):
    game = ok(stranger.get(f"/games/{name}"))
    assert game["options_schema"]["properties"]["max_rounds"]["default"] == 100
    assert len(game["components"]["colors"]) == 18
    assert {"red_challenge", "abandoned"} <= game["endings"].keys()


@pytest.mark.parametrize("name", ["chess", "rainboard?rules=99"])
def test_an_unknown_game_or_rules_version_is_not_found(stranger, name):
    assert refusal(stranger.get(f"/games/{name}")) == (404, "not_found")
