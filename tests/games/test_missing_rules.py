"""A match whose game has been uninstalled harms nothing else, and is whole when the game comes back."""

from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from api.http.caller import Caller
from api.models import Token
from api.streams.player import SummaryRequest, read_summaries
from api.streams.poll import current_matches
from games.models import Departure, Match
from games.projections import snapshots
from games.workers import tasks, wakeups
from tests import installed
from tests.client import ok, refusal
from tests.service import id_of, stored


@pytest.fixture
def matches(clock, ada, bo):
    return SimpleNamespace(
        other=ada.begin("rainbow-world", bo, visibility="public"),
        affected=ada.begin("rainboard", bo, visibility="public", turn_seconds=5),
    )


@pytest.fixture
def uninstalled(matches):
    with installed.without("rainboard"):
        yield matches


def test_the_match_names_the_rules_that_are_missing(bo, uninstalled):
    response = bo.get(uninstalled.affected)
    assert refusal(response) == (503, "unavailable")
    assert response.json()["detail"] == "This server does not have version 2 of the rules of rainboard."


def test_lists_leave_it_out(ada, stranger, uninstalled):
    for reader in (ada, stranger):
        assert [match["id"] for match in ok(reader.get("/matches"))["results"]] == [id_of(uninstalled.other)]


def test_a_match_of_a_newer_engine_is_left_out_too(ada, matches):
    newer = replace(stored(matches.affected).table, engine=99)
    Match.objects.filter(id=newer.id).update(snapshot=snapshots.encode(newer))
    assert [match["id"] for match in ok(ada.get("/matches"))["results"]] == [id_of(matches.other)]
    assert "version 99 of the engine" in ada.get(matches.affected).json()["detail"]
    ok(ada.delete("/players/me"))


def test_a_page_that_skips_a_match_still_leads_to_the_next(ada, matches, clock):
    clock.advance(1)
    newest = ada.open("rainboard")
    Match.objects.filter(id=id_of(newest)).update(stamp="outdated", version=99)
    first = ok(ada.get("/matches?limit=1"))
    assert first["results"] == []
    assert len(ok(ada.get(first["next"]))["results"]) == 1


def test_a_player_s_stream_leaves_it_out(ada, uninstalled):
    caller = Caller(Token.objects.get(player=ada.id).id, ada.id, "Ada", False)
    both = (id_of(uninstalled.other), id_of(uninstalled.affected))
    [reply] = read_summaries((SummaryRequest(caller, both),))
    assert list(reply.summaries) == list(current_matches([ada.id])[ada.id]) == [id_of(uninstalled.other)]


def test_no_worker_is_woken_for_it(uninstalled, clock, monkeypatch):
    monkeypatch.setattr(wakeups, "wake", wake := Mock())
    clock.advance(3600)
    tasks.sweep()
    wake.assert_not_called()


def test_its_host_can_be_erased(ada, bo, uninstalled):
    ok(ada.delete("/players/me"))
    assert refusal(ada.get("/players/me")) == (401, "unauthenticated")
    assert ok(bo.get(uninstalled.other))["seats"][0]["resigned"]


def test_an_erased_player_resigns_when_the_game_comes_back(ada, bo, matches, clock, monkeypatch):
    monkeypatch.setattr(wakeups, "wake", Mock())
    with installed.without("rainboard"):
        ok(ada.delete("/players/me"))
    clock.advance(61)
    tasks.sweep()
    assert ok(bo.get(matches.affected))["outcome"]["winners"] == [1]
    assert not Departure.objects.exists()
