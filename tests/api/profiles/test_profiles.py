"""Profiles and a match's results, after matches that were really played."""

import pytest

from api.models import Player
from events.fields import new_id
from games.models import Result, Standing
from tests.api.staff.moderator import Moderator
from tests.api.test_queries import statements
from tests.client import ok, refusal
from tests.service import id_of, play_on

# Ratings are written after a match's own commit.
pytestmark = pytest.mark.usefixtures("committing")

PLAYER_ROUTES = ("", "/rating-changes", "/dice")


def begin_rated(host, guest):
    return host.begin("rainboard", guest, rated=True, seed=None)


@pytest.fixture
def won(ada, bo):
    """A private rated match that Bo resigned after each had placed an obstacle."""
    path = begin_rated(ada, bo)
    play_on(path, ada, bo, moves=2)
    ok(bo.post(f"{path}/resign"))
    return path


def test_the_profile_the_results_and_the_rating_changes_agree(ada, bo, stranger, won):
    results = ok(bo.get(f"{won}/results"))
    winner, leaver = results["results"]
    assert results["rated"] == "counted"
    assert [(each["player"], each["result"], each["place"]) for each in (winner, leaver)] == [
        (ada.id, "won", 1),
        (bo.id, "left", 2),
    ]
    assert leaver["rating"]["after"] < winner["rating"]["before"] == 1500 < winner["rating"]["after"]
    [change] = ok(ada.get(f"/players/{ada.id}/rating-changes"))["results"]
    assert change.items() >= {"match": id_of(won), "result": "won", **winner["rating"]}.items()
    rating = {"rating": change["after"], "uncertainty": change["uncertainty"], "matches": 1}
    assert ok(stranger.get(f"/players/{ada.id.upper()}")) == {
        "id": ada.id,
        "name": "Ada",
        "is_bot": False,
        "totals": {"rainboard": {"played": 1, "won": 1, "lost": 0, "drawn": 0, "left": 0}},
        "ratings": {"rainboard": {**rating, "opponents_needed": 5}},
    }


def test_a_private_match_shows_its_results_only_to_its_readers(ada, bo, cy, stranger, won):
    for reader in (cy, stranger):
        assert refusal(reader.get(f"{won}/results")) == (404, "not_found")
        assert ok(reader.get(f"/players/{ada.id}/rating-changes"))["results"] == []
    assert ok(ada.share(won).get(f"{won}/results")) == ok(ada.get(f"{won}/results"))
    for player in (ada, bo):
        ok(player.request("PATCH", won, {"visibility": "public"}))
    assert ok(stranger.get(f"{won}/results"))["rated"] == "counted"
    assert len(ok(stranger.get(f"/players/{ada.id}/rating-changes"))["results"]) == 1


def test_a_rated_match_is_pending_until_it_ends_and_does_not_count_if_nobody_moved(ada, bo):
    path = begin_rated(ada, bo)
    assert ok(ada.get(f"{path}/results")) == {"results": [], "rated": "pending"}
    ok(bo.post(f"{path}/resign"))
    results = ok(ada.get(f"{path}/results"))
    assert (results["rated"], [each["rating"] for each in results["results"]]) == ("not_counted", [None] * 2)
    assert ok(ada.get(f"/players/{ada.id}"))["ratings"] == {}


def test_a_finished_match_is_pending_until_its_ratings_are_written(ada, won):
    Result.objects.update(rating=None, rating_before=None)
    assert ok(ada.get(f"{won}/results"))["rated"] == "pending"
    assert ok(ada.get(f"/players/{ada.id}/rating-changes"))["results"] == []


def test_an_unrated_match_has_a_result_for_a_bot_too(ada):
    path = ada.begin("rainboard", bots=["easy"])
    ok(ada.post(f"{path}/resign"))
    results = ok(ada.get(f"{path}/results"))
    assert (results["rated"], [each["player"] for each in results["results"]]) == ("no", [ada.id, None])


def test_a_profile_says_how_many_more_opponents_are_needed(ada, bo, cy):
    Standing.objects.create(
        player=ada.id, game="rainboard", matches=2, rating=1500, uncertainty=9, opponents=f"{bo.id} {cy.id}"
    )
    assert ok(ada.get(f"/players/{ada.id}"))["ratings"]["rainboard"]["opponents_needed"] == 3


def test_the_routes_about_a_player_agree_on_who_may_ask_and_about_whom(ada, bo, cy, stranger, settings):
    def statuses(reader, player):
        return {reader.get(f"/players/{player}{route}").status_code for route in PLAYER_ROUTES}

    settings.SIGN_UP = "invite"
    Player.objects.filter(id=bo.id).update(is_banned=True)
    ok(cy.delete("/players/me"))
    assert statuses(stranger, ada.id) == statuses(stranger, bo.id) == {200}
    assert statuses(ada, cy.id) == statuses(ada, new_id()) == {404}
    assert statuses(bo, ada.id) == {401}
    assert statuses(ada.share(ada.open("rainboard")), ada.id) == {403}


def test_an_erasure_changes_no_result_and_no_rating_of_an_opponent(ada, bo, won):
    routes = f"{won}/results", f"/players/{ada.id}"
    before = [ok(ada.get(route)) for route in routes]
    ok(bo.delete("/players/me"))
    assert [ok(ada.get(route)) for route in routes] == before


def test_the_download_holds_my_own_results_and_ratings(bo, won):
    data = ok(bo.get("/players/me/data"))
    [result], [standing] = data["results"], data["standings"]
    assert (result["match"], result["result"], standing["left"]) == (id_of(won), "left", 1)
    assert result["rating"] == standing["rating"] < 1500


def test_staff_see_totals_and_ratings_on_a_players_page(ada, cy, won):
    page = Moderator(cy).get(f"/admin/players/{ada.id}/").content.decode()
    assert "played 1, won 1" in page
    assert f"rating {Standing.objects.get(player=ada.id).rating:.0f} ±" in page


def test_a_profile_and_a_matchs_results_take_a_fixed_number_of_statements(ada, won):
    for route, count in ((f"/players/{ada.id}", 3), (f"{won}/results", 2)):
        with statements(count):
            ok(ada.get(route))
