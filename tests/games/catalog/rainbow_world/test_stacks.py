"""Merges and topics."""

import pytest

from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, Play


def merged_stacks():
    """A match in which stack 1 has been merged into stack 2, and the merge's log entry."""
    play = Play().facts(ADA, BEN)
    play.move(CY, "set_topic", stack=1, topic="Lost")
    play.move(CY, "set_topic", stack=2, topic="Kept")
    play.cover(ADA, 1)
    play.cover(BEN, 2)
    (merged,) = play.move(CY, "merge", card=4, under=3)
    return play, merged


def test_a_merge_logs_both_cards_and_both_stacks():
    _, merged = merged_stacks()
    assert merged.data == {"card": 4, "under": 3, "stack": 2, "absorbed": 1}


def test_a_merged_stack_is_in_writing_order():
    play, _ = merged_stacks()
    assert play.stacks == {2: [1, 2, 3, 4]}


def test_a_merged_stack_keeps_the_topic_of_the_event_cards_stack():
    play, _ = merged_stacks()
    assert [(stack.topic, stack.depth) for stack in play.view.stacks] == [("Kept", 4)]


def test_a_merge_buries_the_other_stacks_top_card():
    play, merged = merged_stacks()
    assert [card.buried_by for card in play.world.cards] == [3, 4, 4, None]
    assert play.world.cards[3].buried_at == merged.version


def test_a_merge_does_not_change_the_last_writer():
    play, _ = merged_stacks()
    assert play.view.last_writer == BEN


def test_an_absorbed_number_leads_to_the_merged_stack_through_several_merges():
    play = Play().facts(ADA, BEN, CY)
    play.cover(ADA, 2)
    play.move(ADA, "merge", card=4, under=1)
    play.cover(BEN, 3)
    play.move(ADA, "merge", card=5, under=4)
    assert play.move(ADA, "set_topic", stack=1, topic="All")[0].data == {"stack": 3}
    assert play.stacks == {3: [1, 2, 3, 4, 5]}


@pytest.mark.parametrize(
    ("card", "under", "code"),
    [
        (4, 1, "card_buried"),
        (3, 2, "card_buried"),
        (5, 2, "not_an_event_card"),
        (4, 5, "newer_card"),
        (4, 4, "newer_card"),
        (6, 2, "no_such_card"),
        (4, 6, "no_such_card"),
    ],
)
def test_a_merge_needs_an_event_card_on_top_and_an_older_top_card(card, under, code):
    play = Play().facts(ADA, BEN)
    play.cover(CY, 1)
    play.cover(ADA, 3)
    play.facts(BEN)
    with play.refusing(code):
        play.move(CY, "merge", card=card, under=under)


def test_a_stack_keeps_its_topic_when_a_card_is_added():
    play = Play().facts(ADA)
    play.move(ADA, "set_topic", stack=1, topic="Sky")
    play.cover(BEN, 1)
    assert play.view.stacks[0].topic == "Sky"


def test_a_null_topic_clears_the_topic():
    play = Play().facts(ADA)
    play.move(ADA, "set_topic", stack=1, topic="Sky")
    play.cover(BEN, 1)
    assert play.move(CY, "set_topic", stack=1, topic=None)[0].type == "topic_cleared"
    assert play.view.stacks[0].topic is None


@pytest.mark.parametrize("stack", [0, 2, 3, 4], ids=["zero", "event card", "withdrawn", "unwritten"])
def test_a_topic_needs_a_stack(stack):
    play = Play().facts(ADA)
    play.cover(BEN, 1)
    play.facts(CY).move(CY, "withdraw", card=3)
    with play.refusing("no_such_stack"):
        play.move(ADA, "set_topic", stack=stack, topic="Sky")
