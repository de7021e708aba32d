import pytest

from tests.client import ok, refusal


@pytest.fixture
def matches(ada, bo, cy, clock):
    """Match paths by name, in the order of their last change."""
    made = {}
    for name, make in {
        "my lobby": lambda: ada.open("rainboard"),
        "their secret": lambda: bo.open("rainboard", cy),
        "their open lobby": lambda: bo.open("lords-of-color", visibility="public"),
        "their full lobby": lambda: bo.open("rainboard", cy, max_seats=2, visibility="public"),
        "my turn": lambda: ada.begin("rainbow-world", bo, visibility="public"),
        "their turn": lambda: ada.begin("rainbow-world", bo),
    }.items():
        clock.advance(1)
        made[name] = make()
    ok(ada.move(made["their turn"], "write_fact", text="Over to you."))
    return made


def listed(player, matches, query=""):
    names = {path: name for name, path in matches.items()}
    page, found = {"next": f"/matches?{query}"}, []
    while page["next"]:
        page = ok(player.get(page["next"]))
        found += [names[f"/matches/{match['id']}"] for match in page["results"]]
    return found


EVERYTHING = ["their turn", "my turn", "their full lobby", "their open lobby", "my lobby"]


def test_my_matches_and_public_matches_are_filtered_and_listed_newest_first(ada, matches):
    for query, expected in {
        "": EVERYTHING,
        "limit=1": EVERYTHING,
        "limit=2&game=&status=": EVERYTHING,
        "mine=true": ["their turn", "my turn", "my lobby"],
        "mine=false": ["their full lobby", "their open lobby"],
        "my_turn=true": ["my turn"],
        "my_turn=false&status=ACTIVE": ["their turn"],
        "joinable=true": ["their open lobby"],
        "game=Rainboard&limit=1": ["their full lobby", "my lobby"],
        "status=finished": [],
    }.items():
        assert listed(ada, matches, query) == expected, query


def test_without_a_token_only_public_matches_are_listed(stranger, matches):
    assert listed(stranger, matches) == ["my turn", "their full lobby", "their open lobby"]
    assert listed(stranger, matches, "joinable=true") == ["my turn", "their open lobby"]


def test_without_a_token_no_invite_code_is_listed(stranger, matches):
    assert {match["code"] for match in ok(stranger.get("/matches"))["results"]} == {None}


def test_listing_my_matches_needs_a_token(stranger):
    assert refusal(stranger.get("/matches?mine=true")) == (401, "unauthenticated")


def test_pagination_skips_no_match_when_timestamps_are_equal(ada, clock):
    matches = {number: ada.open("rainboard") for number in range(5)}
    assert sorted(listed(ada, matches, "limit=2")) == list(matches)


@pytest.mark.parametrize(
    "query", ["limit=0", "limit=1001", "cursor=x", "game=chess", "status=old", "mine=%00"]
)
def test_an_invalid_filter_is_named_in_the_error(ada, query):
    response = ada.get(f"/matches?{query}")
    assert refusal(response) == (400, "invalid")
    assert response.json()["errors"][0]["field"] == query.partition("=")[0]
