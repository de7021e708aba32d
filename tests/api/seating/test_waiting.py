"""Claims, and the end of idle lobbies."""

from datetime import datetime, timedelta

import pytest

from games.selectors.schedule import scheduled
from tests.api.seating.tables import DAY, RANDOM_SETUP, actions, assert_verifies, awaited_first
from tests.client import ok, refusal
from tests.service import id_of, work

NOT_CLAIMABLE = (409, "not_claimable")


@pytest.fixture
def duel(clock, ada, bo):
    """A match with no clock, the player whom it waits for, and the other."""
    path = ada.begin("rainboard", bo, options=RANDOM_SETUP)
    return path, *awaited_first(path, ada, bo)


def test_a_claim_after_three_days_resigns_the_absent_seat(duel, clock):
    path, absent, present = duel
    assert datetime.fromisoformat(ok(absent.get(path))["claimable_at"]) == clock.now + timedelta(days=3)
    clock.advance(3 * DAY)
    assert "claim" in actions(present, path)
    answer = ok(present.post(f"{path}/claim"))
    assert answer["outcome"] == {"winners": [answer["you"]], "reason": "resignation"}


def test_a_claim_still_verifies_when_the_setting_has_changed(duel, clock, settings):
    path, absent, present = duel
    settings.IDLE_SECONDS = 60
    clock.advance(60)
    ok(present.post(f"{path}/claim"))
    settings.IDLE_SECONDS = 3 * DAY
    assert_verifies(absent, path)


def test_a_claim_one_second_early_is_refused(duel, clock):
    path, _, present = duel
    clock.advance(3 * DAY - 1)
    assert "claim" not in actions(present, path)
    assert refusal(present.post(f"{path}/claim")) == NOT_CLAIMABLE


def test_the_awaited_player_cannot_claim(duel, clock):
    path, absent, _ = duel
    clock.advance(3 * DAY)
    assert "claim" not in actions(absent, path)
    assert refusal(absent.post(f"{path}/claim")) == NOT_CLAIMABLE


def test_a_spectator_cannot_claim(clock, ada, bo, cy):
    path = ada.begin("rainboard", bo, visibility="public")
    clock.advance(3 * DAY)
    assert refusal(cy.post(f"{path}/claim")) == (403, "not_seated")


def test_after_a_claim_the_others_play_on_and_the_next_wait_starts_anew(clock, ada, bo, cy):
    path = ada.begin("rainboard", bo, cy, options=RANDOM_SETUP)
    _, *present = awaited_first(path, ada, bo, cy)
    clock.advance(3 * DAY)
    assert ok(present[0].post(f"{path}/claim"))["status"] == "active"
    awaited, other = awaited_first(path, *present)
    assert refusal(other.post(f"{path}/claim")) == NOT_CLAIMABLE
    ok(awaited.post(f"{path}/moves", awaited.legal_moves(path)[0]))


@pytest.mark.parametrize(
    ("game", "settings"), [("rainboard", {"turn_seconds": 9 * DAY}), ("rainbow-world", {})]
)
def test_a_match_with_a_clock_or_without_rivals_cannot_be_claimed(game, settings, clock, ada, bo):
    path = ada.begin(game, bo, **settings)
    clock.advance(4 * DAY)
    assert ok(bo.get(path))["claimable_at"] is None
    assert [refusal(player.post(f"{path}/claim")) for player in (ada, bo)] == [NOT_CLAIMABLE] * 2


def test_in_a_lobby_a_claim_takes_over_from_the_host(clock, ada, bo):
    path = ada.open("rainboard", bo)
    assert refusal(bo.post(f"{path}/claim")) == NOT_CLAIMABLE
    clock.advance(3 * DAY)
    assert refusal(ada.post(f"{path}/claim")) == NOT_CLAIMABLE
    assert ok(bo.post(f"{path}/claim"))["host"] == bo.id
    assert ok(ada.get(path))["you"] == 0
    ok(bo.post(f"{path}/start"))
    assert_verifies(ada, path)


def test_a_lobby_closes_thirty_days_after_its_last_change(clock, ada, bo):
    lobby = ok(ada.post("/matches", {"game": "rainboard"}))
    path = f"/matches/{lobby['id']}"
    clock.advance(29 * DAY)
    ok(bo.post("/matches/join", {"code": lobby["code"]}))
    clock.advance(30 * DAY - 1)
    work(path)
    assert ok(bo.get(path))["status"] == "lobby"
    clock.advance(1)
    assert scheduled().filter(id=id_of(path), wake_at__lte=clock.now).exists()
    work(path)
    assert ok(bo.get(path))["outcome"] == {"winners": [], "reason": "expired"}
    assert_verifies(bo, path)
