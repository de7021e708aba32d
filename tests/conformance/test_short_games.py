"""The kit passes correct games that end within a few moves, or that draw from a hidden deck."""

import pytest

from games.testing import check_frozen, check_game
from games.testing.checks import forks, secrecy, takebacks
from games.testing.recordings import recordings
from games.testing.twins import twins
from tests.conformance.small_games import Diary, DiaryWithReturns, HighCard, HighCardWithLeavers, changed

HIGH_CARD = HighCard()


@pytest.mark.parametrize(
    "game",
    [HIGH_CARD, HighCardWithLeavers(), Diary(), DiaryWithReturns()],
    ids=lambda game: type(game).__name__,
)
def test_short_game_passes_every_check(game):
    check_game(game)


def test_match_that_ends_in_three_moves_can_be_frozen(tmp_path):
    assert len(check_frozen(HIGH_CARD, tmp_path)) == 3
    assert check_frozen(HIGH_CARD, tmp_path) == []


def test_match_that_ends_in_three_moves_passes_the_fork_checks():
    assert max(len(recording.tables) - 1 for recording in recordings(HIGH_CARD)) == 3
    forks.forks_start_and_play_on(HIGH_CARD)
    forks.fork_after_a_resignation_plays_on(HIGH_CARD)


def test_own_later_draw_from_a_changed_deck_is_no_leak():
    reshuffled = [pair for pair in twins(HIGH_CARD) if pair.is_hidden and pair.origin.type == "shuffled"]
    assert any(pair.one.state.drawn != pair.other.state.drawn for pair in reshuffled)
    secrecy.views_and_moves_hide_secrets(HIGH_CARD)


def test_game_with_automata_that_needs_three_players_passes_the_takeback_check():
    game = changed(HighCard, has_automata=True, min_seats=3, takeback_obstacles={"drawn": "secret"})
    takebacks.takebacks_restore_the_position_and_are_proved(game)
