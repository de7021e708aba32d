"""Taking back the newest card."""

from games.catalog.rainbow_world import candy
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, Play


def withdrawn_event_card():
    """A match in which Ben has withdrawn an awarded event card, and the log entries of both moves."""
    play = Play().facts(ADA)
    play.cover(BEN, 1, "purple")
    (award,) = play.move(CY, "award", card=2)
    (withdrawn,) = play.move(BEN, "withdraw", card=2)
    return play, award, withdrawn


def test_a_withdrawal_logs_the_candy_and_the_uncovered_card():
    _, _, withdrawn = withdrawn_event_card()
    assert withdrawn.data == {"card": 2, "color": "purple", "uncovered": 1}


def test_a_withdrawal_returns_the_eaten_candy_and_keeps_the_awarded_candy():
    play, award, _ = withdrawn_event_card()
    assert play.world.hands[BEN] == candy.plus((0, 0, 0, 0, 1), award.data["color"], 1)


def test_a_withdrawal_restores_the_last_writer_and_the_blank_card():
    play, _, _ = withdrawn_event_card()
    assert (play.view.last_writer, play.view.cards_left) == (ADA, 999)


def test_a_withdrawal_makes_the_covered_card_true_again():
    play, _, _ = withdrawn_event_card()
    assert [(stack.depth, stack.top.number) for stack in play.view.stacks] == [(1, 1)]
    assert [(card.status, card.buried_at) for card in play.world.cards] == [
        ("true", None),
        ("withdrawn", None),
    ]


def test_withdrawing_the_only_card_empties_the_table():
    play = Play().facts(ADA)
    play.move(ADA, "withdraw", card=1)
    assert (play.view.stacks, play.view.last_writer) == ((), None)


def test_a_withdrawn_card_cannot_be_withdrawn_or_awarded():
    play = Play().facts(ADA)
    play.move(ADA, "withdraw", card=1)
    for seat, move in [(ADA, "withdraw"), (BEN, "award")]:
        with play.refusing("no_such_card"):
            play.move(seat, move, card=1)


def test_a_withdrawn_number_is_never_reused():
    play = Play().facts(ADA)
    play.move(ADA, "withdraw", card=1)
    assert play.facts(ADA).stacks == {2: [2]}


def test_after_withdrawals_the_last_writer_is_the_author_of_the_newest_remaining_card():
    play = Play().facts(ADA, BEN)
    play.move(BEN, "withdraw", card=2)
    play.facts(CY).move(CY, "withdraw", card=3)
    assert play.view.last_writer == ADA


def test_only_the_author_may_withdraw_a_card():
    play = Play().facts(ADA, BEN)
    with play.refusing("not_your_card"):
        play.move(ADA, "withdraw", card=2)


def test_only_the_newest_card_may_be_withdrawn():
    play = Play().facts(ADA, BEN)
    with play.refusing("too_late"):
        play.move(ADA, "withdraw", card=1)


def test_a_withdrawal_does_not_make_the_previous_card_withdrawable():
    play = Play().facts(ADA, BEN)
    play.move(BEN, "withdraw", card=2)
    with play.refusing("too_late"):
        play.move(ADA, "withdraw", card=1)


def test_a_merge_under_a_card_prevents_its_withdrawal():
    play = Play().facts(ADA, BEN, CY)
    play.cover(ADA, 1)
    play.move(BEN, "merge", card=4, under=2)
    with play.refusing("too_late"):
        play.move(ADA, "withdraw", card=4)


def test_a_merge_under_another_card_does_not_prevent_a_withdrawal():
    play = Play().facts(ADA, BEN, CY)
    play.cover(ADA, 1)
    play.move(BEN, "merge", card=4, under=2)
    play.facts(BEN).move(CY, "merge", card=4, under=3)
    play.move(BEN, "withdraw", card=5)
    assert play.stacks == {1: [1, 2, 3, 4]}
