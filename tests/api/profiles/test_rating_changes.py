from base64 import urlsafe_b64decode
from urllib.parse import parse_qs, urlsplit

import pytest

from api.models import MatchDetails, Player
from api.ratings import changes
from tests.api.profiles.rows import pages, rated
from tests.api.test_queries import statements
from tests.client import ok, refusal
from tests.service import id_of


def path_of(player):
    return f"/players/{player.id}/rating-changes"


def matches(player, reader, query=""):
    """The ids on each page."""
    return [[change["match"] for change in page] for page in pages(reader, f"{path_of(player)}?{query}")]


def public(player, minute):
    return rated(player, minute, id_of(player.open("rainboard", visibility="public")))


def test_each_reader_gets_the_matches_that_they_may_read(ada, bo, cy, new_player, stranger):
    staff = new_player("Mo")
    Player.objects.filter(id=staff.id).update(is_staff=True)
    private, with_bo, published = (
        rated(ada, minute, id_of(ada.open("rainboard", *guests)))
        for minute, guests in enumerate(([], [bo], []))
    )
    MatchDetails.objects.create(match=private, title="Ours")
    MatchDetails.objects.create(match=published, is_published=True)
    for_all = [public(ada, 3), published]
    assert matches(ada, ada) == matches(ada, staff) == [[*for_all, with_bo, private]]
    assert matches(ada, bo) == [[*for_all, with_bo]]
    assert matches(ada, cy) == matches(ada, stranger) == [for_all]


def test_matches_that_ended_at_the_same_moment_are_each_on_one_page(ada):
    oldest, tied, newest = rated(ada, 0), [rated(ada, 1) for _ in range(3)], rated(ada, 2)
    expected = [newest, *sorted(tied, reverse=True), oldest]
    assert matches(ada, ada, "limit=1") == [[match] for match in expected]


def test_a_game_may_be_chosen_as_people_type_it(ada):
    rated(ada, 0)
    lords = rated(ada, 1, game="lords-of-color")
    assert matches(ada, ada, "game=Lords+of+Color") == [[lords]]
    assert refusal(ada.get(f"{path_of(ada)}?game=chess")) == (400, "invalid")


def test_a_page_stops_searching_and_the_next_goes_on_from_there(ada, stranger, monkeypatch):
    monkeypatch.setattr(changes, "MAX_SKIPPED", 1)
    ids = [public(ada, minute) if minute in (0, 1, 4) else rated(ada, minute) for minute in range(6)]
    assert matches(ada, stranger, "limit=1") == [[ids[4]], [], [ids[1]], [ids[0]]]
    assert matches(ada, stranger, "limit=2") == [[ids[4]], [ids[1], ids[0]]]
    assert matches(ada, ada, "limit=3") == [ids[:2:-1], ids[2::-1]]


def test_a_cursor_reveals_nothing_of_a_private_match(ada, stranger, monkeypatch):
    monkeypatch.setattr(changes, "MAX_SKIPPED", 0)
    rated(ada, 0)
    private = rated(ada, 1)
    [cursor] = parse_qs(urlsplit(ok(stranger.get(f"{path_of(ada)}?limit=1"))["next"]).query)["cursor"]
    readable = cursor + urlsafe_b64decode(cursor).decode("latin-1")
    assert [secret for secret in (private, "2030-01") if secret in readable] == []


@pytest.mark.parametrize("cursor", ["x", "Zo%C3%AB", "gAAAAAB" + "A" * 93])
def test_a_wrong_cursor_is_refused(ada, cursor):
    answer = ada.get(f"{path_of(ada)}?cursor={cursor}")
    assert (*refusal(answer), answer.json()["facts"]["field"]) == (400, "invalid", "cursor")


def test_a_page_takes_a_fixed_number_of_statements(ada, bo):
    for minute in range(3):
        public(ada, minute)
    for reader, count in ((ada, 3), (bo, 4)):
        with statements(count + 1, sqlite=count):
            assert len(ok(reader.get(path_of(ada)))["results"]) == 3
