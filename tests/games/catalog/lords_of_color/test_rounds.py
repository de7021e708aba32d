from itertools import permutations

import pytest
from pydantic import ValidationError

from games.catalog.lords_of_color import LORDS_OF_COLOR
from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.moves import Activate, Bid, Convert, Gain, MoveDisk, Pass
from games.catalog.lords_of_color.options import LordsOptions
from games.engine.game import Outcome
from games.engine.memory import MemoryMatch
from games.engine.shapes import Refusal
from games.engine.table import deadline, waiting_for
from tests.games.catalog.lords_of_color.table import CANARY, CELESTE, ORCHID, SEATS, ScriptedDice, Table


def standings(table, action):
    opened = [event for event in table.log if isinstance(event, ev.ActionOpened) and event.action == action]
    return [(each.seat, each.total, each.tier) for each in opened[-1].standings]


def test_each_lord_starts_with_three_of_its_pigment():
    table = Table()
    view = table.view()
    assert [lord.lord for lord in view.lords] == ["celeste", "orchid", "canary"]
    assert [lord.pigments.amounts for lord in view.lords] == [(3, 0, 0), (0, 3, 0), (0, 0, 3)]


def test_each_lord_starts_with_the_tokens_of_its_board():
    table = Table()
    assert [table.view(seat).your_tokens for seat in SEATS] == [(1, 6, 7, 12), (2, 5, 8, 11), (3, 4, 9, 10)]


def test_each_lord_starts_with_a_full_deck_and_nothing_in_play():
    table = Table()
    view = table.view()
    assert [(len(lord.deck), lord.active, lord.tokens_left) for lord in view.lords] == [(21, (), 4)] * 3


def test_a_match_starts_in_the_bidding_with_the_disks_on_grey():
    table = Table()
    view = table.view()
    assert (view.round, view.phase, view.disks, view.prompt) == (1, "bidding", ("grey",) * 3, None)


def every_deal():
    return [Table(dice=ScriptedDice([first, second])) for first in range(3) for second in range(2)]


def test_the_dice_can_deal_the_boards_in_any_order():
    deals = [tuple(lord.lord for lord in table.view().lords) for table in every_deal()]
    assert deals == list(permutations(["celeste", "orchid", "canary"]))


def test_celeste_bids_first_in_any_seat():
    for table in every_deal():
        assert table.view().lords[table.awaited].lord == "celeste"


def test_bids_go_left_from_a_first_player_who_changes_each_round():
    table = Table()
    for _ in range(4):
        table.bid("4444", "4444", "4444")
    bidders = [event.seat for event in table.log if isinstance(event, ev.BidPlaced)]
    assert bidders == [0, 1, 2] * 4 + [1, 2, 0] * 4 + [2, 0, 1] * 4 + [0, 1, 2] * 4


def test_tokens_return_after_the_actions():
    table = Table()
    table.bid("4444", "4444", "4444")
    view = table.view(CELESTE)
    assert (view.round, view.bids, view.your_tokens) == (2, (), (1, 6, 7, 12))


def test_a_bid_with_another_lords_token_is_refused():
    table = Table()
    assert table.refusal(Bid(action=1, token=2)) == "token_unavailable"


def test_a_placed_token_cannot_be_bid_again():
    table = Table()
    for token in (1, 2, 3):
        table.play(Bid(action=1, token=token))
    assert table.refusal(Bid(action=2, token=1)) == "token_unavailable"
    assert len(table.choices(Bid)) == 6 * 3


@pytest.mark.parametrize("move", [Pass(), Gain(pigment="cyan"), Activate(color="celeste")])
def test_other_moves_are_refused_during_the_bidding(move):
    assert Table().refusal(move) == "wrong_move"


@pytest.mark.parametrize("move", [Bid(action=1, token=1), Activate(color="celeste")])
def test_only_the_prompted_kind_of_move_answers_a_prompt(move):
    assert Table().take(1).refusal(move) == "wrong_move"


def test_13_13_and_5_take_the_first_the_first_and_the_second_tier():
    table = Table()
    table.bid("1661", "6166", "1661")
    assert standings(table, 1) == [(CELESTE, 13, 1), (CANARY, 13, 1), (ORCHID, 5, 2)]
    gains = [table.play(Gain(pigment="cyan"))[0] for _ in SEATS]
    assert [(gain.seat, gain.gained.cyan) for gain in gains] == [(CELESTE, 3), (CANARY, 3), (ORCHID, 1)]


def test_a_tie_is_resolved_from_the_first_player_to_the_left():
    table = Table()
    orders = []
    for _ in SEATS:
        table.bid("2222", "2222", "2222")
        orders.append([seat for seat, _, _ in standings(table, 2)])
    assert orders == [[0, 1, 2], [1, 2, 0], [2, 0, 1]]


def test_a_seat_with_no_token_on_an_action_takes_no_part_in_it():
    table = Table()
    table.bid("2444", "4444", "4444")
    assert standings(table, 2) == [(CELESTE, 1, 1)]
    assert [lord.pigments for lord in table.state.lords] == [(8, 0, 0), (0, 3, 0), (0, 0, 3)]


def test_actions_resolve_in_order_and_one_with_no_token_is_left_out():
    table = Table()
    table.bid("6421", "5555", "4444")
    table.finish_round()
    assert [event.action for event in table.log if isinstance(event, ev.ActionOpened)] == [1, 2, 4, 5, 6]


def test_the_match_is_drawn_once_the_last_round_has_been_played_out():
    table = Table(max_rounds=5)
    for _ in range(5):
        table.take(6)
    assert table.outcome is None
    table.play(Pass())
    assert table.outcome == Outcome((), "round_limit")
    assert (table.view().round, table.view().phase) == (5, "over")
    assert table.choices(seat=CELESTE) == []


@pytest.mark.parametrize("rounds", [4, 501, "20", 20.0, True])
def test_max_rounds_is_a_whole_number_from_5_to_500(rounds):
    with pytest.raises(ValidationError):
        LordsOptions(max_rounds=rounds)


@pytest.mark.parametrize(
    ("seat", "target", "left"),
    [(CELESTE, "yellow", (1, 0, 1)), (ORCHID, "cyan", (1, 1, 0)), (CANARY, "magenta", (0, 1, 1))],
)
def test_a_lord_converts_two_of_its_own_pigment_into_one_of_another(seat, target, left):
    table = Table()
    table.play(Convert(target=target, count=1), seat)
    assert table.state.lords[seat].pigments == left


def test_a_conversions_preview_gives_the_highest_count():
    table = Table().stock(cyan=9)
    assert {
        (each.move.target, each.cost.cyan, each.preview.max_count) for each in table.choices(Convert, CELESTE)
    } == {
        ("magenta", 2, 4),
        ("yellow", 2, 4),
    }


def test_a_conversion_above_the_highest_count_is_refused():
    table = Table().stock(cyan=9)
    assert table.refusal(Convert(target="yellow", count=5), CELESTE) == "cannot_afford"


def test_a_conversion_into_the_lords_own_pigment_is_refused():
    table = Table().stock(cyan=9)
    assert table.refusal(Convert(target="cyan", count=1), CELESTE) == "same_pigment"


def test_a_conversion_may_use_the_highest_count():
    table = Table().stock(cyan=9)
    table.play(Convert(target="yellow", count=4), CELESTE)
    assert table.pigments == (1, 0, 4)
    assert table.choices(Convert, CELESTE) == []


def test_a_conversion_changes_neither_the_turn_nor_its_deadline():
    match = MemoryMatch(LORDS_OF_COLOR, people=3, seed="convert", turn_seconds=60)
    asked = waiting_for(match.game, match.table), deadline(match.game, match.table)
    match.now = asked[1].replace(minute=0, second=30)
    for seat in SEATS:
        match.act(seat, match.game.legal_moves(match.table.state, seat)[-1].move)
    assert [entry.type for entry in match.log[-3:]] == ["pigments_converted"] * 3
    assert (waiting_for(match.game, match.table), deadline(match.game, match.table)) == asked


def test_nothing_but_a_conversion_is_allowed_out_of_turn():
    match = MemoryMatch(LORDS_OF_COLOR, people=3, seed="convert")
    idle = (match.table.state.first_player + 1) % 3
    assert {choice.move.type for choice in match.game.legal_moves(match.table.state, idle)} == {"convert"}
    with pytest.raises(Refusal, match="not your turn"):
        match.act(idle, Bid(action=1, token=match.game.view(match.table.state, idle, {}).your_tokens[0]))


def test_spaces_accept_any_case_and_common_spellings():
    assert MoveDisk(source=" Gray", target="Spring Green") == MoveDisk(source="grey", target="spring-green")


def test_pigments_accept_any_case():
    assert Gain(pigment="CYAN ").pigment == "cyan"


@pytest.mark.parametrize(
    ("kind", "fields"),
    [
        ("bid", {"action": 7, "token": 1}),
        ("bid", {"action": 1, "token": 0}),
        ("bid", {"action": True, "token": 1}),
        ("convert", {"target": "cyan", "count": 0}),
        ("convert", {"target": "cyan", "count": 10**30}),
        ("activate", {"color": "grey"}),
        ("activate", {"color": ["red"]}),
        ("combine", {"colors": ["red", "green", "blue"]}),
        ("combine", {"colors": ["cyan", "orchid"], "pay": {"cyan": 4, "yellow": -1}}),
        ("exchange", {"source": "cyan", "target": "yellow", "count": -1}),
    ],
)
def test_a_malformed_move_fails_validation(kind, fields):
    with pytest.raises(ValidationError):
        LORDS_OF_COLOR.move_types[kind].model_validate(fields)
