import pytest

from api.accounts.erasure import erase
from api.models import Player
from events.fields import new_id
from tests.api.profiles.rows import listed, pages
from tests.api.test_queries import statements
from tests.client import ok, refusal

BOARD = "/games/rainboard/leaderboard"


def ranks(reader, limit=100):
    found = pages(reader, f"{BOARD}?limit={limit}")
    return [(entry["rank"], entry["player"]["id"]) for page in found for entry in page]


def test_it_has_the_listed_players_of_its_game_best_first(stranger):
    ada, robo = listed("Ada", 1600.25), listed("Robo", 1700, is_bot=True)
    listed("Bo", 1800, is_listed=False)
    listed("Cy", 1800, game="lords-of-color")
    page, same = ok(stranger.get(BOARD)), {"uncertainty": 90, "matches": 9}
    assert (page["next"], page["min_opponents"]) == (None, 5)
    assert page["results"] == [
        {"rank": 1, "player": {"id": robo, "name": "Robo", "is_bot": True}, "rating": 1700, **same},
        {"rank": 2, "player": {"id": ada, "name": "Ada", "is_bot": False}, "rating": 1600.25, **same},
    ]


@pytest.mark.parametrize("limit", [1, 2, 6])
def test_ranks_go_on_across_pages_and_equal_ratings_are_ordered_by_id(stranger, limit):
    tied = sorted(listed("Bo", 1500.0001) for _ in range(3))
    expected = [listed("Ada", 1501), *tied, listed("Cy", -0.5), listed("Di", -20)]
    assert ranks(stranger, limit) == list(enumerate(expected, 1))


def test_erased_and_banned_players_leave_no_gap_and_a_lifted_ban_puts_one_back(stranger):
    ada, banned, erased, di = (listed("Ada", rating) for rating in (1800, 1700, 1600, 1500))
    Player.objects.filter(id=banned).update(is_banned=True)
    erase(erased)
    assert ranks(stranger, limit=1) == [(1, ada), (2, di)]
    Player.objects.update(is_banned=False)
    assert ranks(stranger) == [(1, ada), (2, banned), (3, di)]


def test_the_next_page_follows_although_the_last_player_of_a_page_was_erased(stranger):
    ada, bo = listed("Ada", 1600), listed("Bo", 1500)
    second = ok(stranger.get(f"{BOARD}?limit=1"))["next"]
    erase(ada)
    assert [entry["player"]["id"] for entry in ok(stranger.get(second))["results"]] == [bo]


def test_a_game_may_be_named_as_people_type_it(stranger):
    listed("Ada", 1600, game="lords-of-color")
    assert len(ok(stranger.get("/games/Lords%20of%20Color/leaderboard"))["results"]) == 1


@pytest.mark.parametrize(("game", "words"), [("rainbow-world", "is cooperative"), ("chess", "no such game")])
def test_a_game_without_a_leaderboard_says_why(stranger, game, words):
    answer = stranger.get(f"/games/{game}/leaderboard")
    assert refusal(answer) == (404, "not_found")
    assert words in answer.json()["detail"]
    assert "rainboard" in answer.json()["facts"]["allowed"]


@pytest.mark.parametrize("cursor", ["2", "1_1500_x", "1_nan_{}", "-1_1500_{}", "9" * 30 + "_1500_{}"])
def test_a_wrong_cursor_is_refused(stranger, cursor):
    answer = stranger.get(f"{BOARD}?cursor={cursor.format(new_id())}")
    assert (*refusal(answer), answer.json()["facts"]["field"]) == (400, "invalid", "cursor")


def test_each_page_takes_one_statement(stranger):
    for rating in range(6):
        listed("Ada", rating)
    with statements(2):
        assert len(pages(stranger, f"{BOARD}?limit=3")) == 2
