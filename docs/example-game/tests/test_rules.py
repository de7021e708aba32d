from random import Random

import pytest
from oysters.bots import normal
from oysters.game import Oysters
from oysters.moves import Bid, Compare, Doubt

from games.engine.game import Sight
from games.engine.memory import MemoryMatch
from games.engine.shapes import Refusal
from games.testing import events_seen_by

GAME = Oysters()


@pytest.fixture
def match():
    return MemoryMatch(GAME, people=3, seed="pearls")


def view(match, seat):
    return GAME.view(match.table.state, seat, {})


def total_after_a_draw(match):
    state = match.table.state
    return sum(map(sum, state.hands)) + state.deck[0]


def test_each_player_is_dealt_two_cards(match):
    assert view(match, None).hand_sizes == (2, 2, 2)


def test_a_bidder_draws_the_top_card(match):
    state = match.table.state
    match.act(0, Bid(pearls=3))
    assert view(match, 0).your_hand == (*state.hands[0], state.deck[0])


def test_a_bidder_draws_nothing_from_an_empty_deck(match):
    for turn in range(11):
        match.act(turn % 3, Bid(pearls=turn + 1))
    assert view(match, None).hand_sizes == (6, 5, 5)


def test_a_bid_must_be_higher_than_the_last(match):
    match.act(0, Bid(pearls=3))
    with pytest.raises(Refusal, match="Bid more than 3"):
        match.act(1, Bid(pearls=3))


def test_an_exact_bid_wins_the_round_and_the_doubter_starts_the_next(match):
    match.act(0, Bid(pearls=total_after_a_draw(match)))
    match.act(1, Doubt())
    assert (view(match, None).rounds_won, match.table.state.turn) == ((1, 0, 0), 1)


def test_doubting_a_bid_that_is_too_high_wins_the_round(match):
    match.act(0, Bid(pearls=total_after_a_draw(match) + 1))
    match.act(1, Doubt())
    assert view(match, None).rounds_won == (0, 1, 0)


def test_two_rounds_win_the_match(match):
    for _ in range(2):
        match.act(0, Bid(pearls=24))
        match.act(1, Doubt())
    assert match.table.outcome.winners == (1,)


def test_only_the_two_players_can_read_a_comparison(match):
    match.act(0, Compare(other=2))
    readers = [seat for seat in (None, 0, 1, 2) if events_seen_by(match, seat)[-1].sealed]
    assert readers == [0, 2]


def test_nobody_can_read_the_order_of_the_deck(match):
    for seat in (None, 0, 1, 2):
        [shuffle] = [event for event in events_seen_by(match, seat) if event.type == "deck_shuffled"]
        assert shuffle.sealed is None


def test_a_player_can_compare_only_once_in_a_round(match):
    match.act(0, Compare(other=2))
    with pytest.raises(Refusal, match="only once"):
        match.act(0, Compare(other=1))


def test_labels_name_the_other_players(match):
    labels = [choice.label_with(["Ada", "Bo", "Cy"]) for choice in GAME.legal_moves(match.table.state, 0)]
    assert labels[-2:] == ["Compare with Bo", "Compare with Cy"]


def test_the_bot_doubts_a_bid_that_is_far_too_high(match):
    match.act(0, Bid(pearls=22))
    sight = Sight(1, GAME.options_shape(), view(match, 1), GAME.legal_moves(match.table.state, 1))
    assert normal(sight, Random(1)) == Doubt()
