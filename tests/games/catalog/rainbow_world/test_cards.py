"""Writing and awarding cards, and the texts on them."""

import pytest
from pydantic import ValidationError

from games.catalog.rainbow_world import candy
from games.engine.dice import Dice
from games.engine.lifecycle import Redact
from tests.games.catalog.rainbow_world.table import ADA, BEN, CY, GAME, Play


class FixedDice(Dice):
    def __init__(self, index):
        self.index = index

    def below(self, limit):
        self.limit = limit
        return self.index


def test_writing_a_fact_logs_its_author_and_number():
    play = Play()
    (written,) = play.move(BEN, "write_fact", text="Two suns")
    assert (written.type, written.seat, written.data) == ("fact_written", BEN, {"card": 1})


def test_a_fact_starts_a_stack():
    play = Play()
    play.move(BEN, "write_fact", text="Two suns")
    top = {"number": 1, "kind": "fact", "color": None, "text": "Two suns", "seat": BEN, "awarded_by": []}
    assert play.view.model_dump(mode="json") == {
        "stacks": [{"number": 1, "topic": None, "depth": 1, "top": top}],
        "candies": [dict.fromkeys(candy.COLORS, 0)] * 3,
        "bowl": 60,
        "candies_per_color": 12,
        "cards_left": 999,
        "last_writer": BEN,
        "pause": None,
        "satisfied": [],
        "satisfied_majority_at": None,
        "votes_for_majority": 2,
        "time_ends_at": None,
        "corrections": None,
    }


def test_the_match_waits_for_every_seat_but_the_last_writer():
    play = Play().facts(BEN)
    assert play.waiting_for == [ADA, CY]


def test_an_event_card_becomes_the_top_of_its_stack():
    play = Play().facts(ADA)
    (written,) = play.cover(BEN, 1, "green")
    assert written.data == {"card": 2, "color": "green", "covers": 1, "stack": 1}
    (stack,) = play.view.stacks
    assert (stack.depth, stack.top.number, stack.top.kind, stack.top.color) == (2, 2, "event", "green")


def test_an_event_card_spends_its_candy():
    play = Play().facts(ADA)
    play.cover(BEN, 1, "green")
    assert (play.view.candies[BEN].green, play.view.bowl) == (0, 59)


def test_a_covered_card_records_which_card_buried_it_and_when():
    play = Play().facts(ADA)
    (written,) = play.cover(BEN, 1, "green")
    assert (play.world.cards[1].buried_by, play.world.cards[1].buried_at) == (2, written.version)


def test_an_event_card_may_cover_an_event_card_or_ones_own_card():
    play = Play().facts(ADA, BEN)
    play.cover(ADA, 1)
    play.cover(BEN, 3)
    assert play.stacks == {1: [1, 3, 4], 2: [2]}


@pytest.mark.parametrize("first", ["fact", "event"])
@pytest.mark.parametrize("second", ["write_fact", "write_event"])
def test_nobody_writes_two_cards_in_a_row(first, second):
    play = Play().facts(BEN, CY)
    play.facts(ADA) if first == "fact" else play.cover(ADA, 1)
    play.give(ADA, "red")
    with play.refusing("two_in_a_row"):
        play.move(ADA, second, text="More", **({"color": "red", "covers": 2} if "event" in second else {}))


def test_only_another_seats_card_lets_the_last_writer_write_again():
    play = Play().facts(ADA)
    play.move(BEN, "award", card=1)
    play.move(BEN, "set_topic", stack=1, topic="Sky")
    with play.refusing("two_in_a_row"):
        play.facts(ADA)
    assert play.facts(BEN).stacks == {1: [1], 2: [2]}


def test_an_event_card_needs_a_candy_of_its_own_color():
    play = Play().facts(ADA)
    play.give(BEN, "green")
    with play.refusing("no_such_candy"):
        play.move(BEN, "write_event", text="War", color="red", covers=1)


@pytest.mark.parametrize(("covers", "code"), [(1, "card_buried"), (3, "no_such_card"), (0, "no_such_card")])
def test_an_event_card_must_cover_a_top_card(covers, code):
    play = Play().facts(ADA)
    play.cover(BEN, 1)
    play.give(CY, "red")
    with play.refusing(code):
        play.move(CY, "write_event", text="War", color="red", covers=covers)


def test_every_other_seat_may_award_a_card_even_when_it_is_buried():
    play = Play().facts(ADA)
    play.cover(BEN, 1)
    for giver in (CY, BEN):
        play.move(giver, "award", card=1)
    assert (play.world.cards[1].awarded_by, sum(play.world.hands[ADA])) == ((BEN, CY), 2)


def test_a_seat_cannot_award_a_card_twice():
    play = Play().facts(ADA)
    for giver in (CY, BEN):
        play.move(giver, "award", card=1)
    with play.refusing("already_awarded"):
        play.move(CY, "award", card=1)


def test_a_seat_cannot_award_its_own_card():
    play = Play().facts(ADA)
    with play.refusing("own_card"):
        play.move(ADA, "award", card=1)


def test_an_unwritten_card_cannot_be_awarded():
    play = Play().facts(ADA)
    play.cover(BEN, 1)
    with play.refusing("no_such_card"):
        play.move(ADA, "award", card=3)


def test_candy_is_drawn_without_replacement():
    play = Play(people=7, candies_per_color=1).facts(ADA)
    drawn = [play.move(giver, "award", card=1)[0].data["color"] for giver in range(1, 6)]
    assert sorted(drawn) == sorted(candy.COLORS)


def test_an_award_from_an_empty_bowl_is_refused():
    play = Play(people=7, candies_per_color=1).facts(ADA)
    for giver in range(1, 6):
        play.move(giver, "award", card=1)
    with play.refusing("bowl_empty"):
        play.move(6, "award", card=1)


def test_a_draw_indexes_the_bowl_in_rainbow_order():
    dice = [FixedDice(index) for index in range(6)]
    drawn = [candy.draw((2, 1, 1, 1, 1), each) for each in dice]
    assert drawn == ["red", "red", "orange", "yellow", "green", "purple"]
    assert {each.limit for each in dice} == {6}
    assert candy.draw((0, 0, 0, 3, 0), FixedDice(0)) == "green"


def test_text_is_trimmed_and_normalized_before_its_length_is_checked():
    play = Play()
    play.move(ADA, "write_fact", text="  " + "e\u0301" * 497 + "\r\n世界\n")
    assert play.view.stacks[0].top.text == "é" * 497 + "\n世界"


def test_a_color_may_be_typed_in_any_case():
    assert GAME.move_types["write_event"](text="War", color=" RED ", covers=1).color == "red"


@pytest.mark.parametrize(
    ("move", "fields"),
    [
        ("write_fact", {"text": " \n "}),
        ("write_fact", {"text": "x" * 501}),
        ("write_event", {"text": "x", "color": "blue", "covers": 1}),
        ("set_topic", {"stack": 1, "topic": "x" * 61}),
        ("set_topic", {"stack": 1}),
        ("pause", {"reason": "x" * 501}),
        ("award", {"card": "1"}),
        ("award", {"card": True}),
        ("award", {"card": 2**63}),
        ("satisfied", {"value": 1}),
    ],
)
def test_a_malformed_move_fails_validation(move, fields):
    with pytest.raises(ValidationError):
        GAME.move_types[move].model_validate(fields)


def play_with_private_words():
    play = Play()
    entries = [
        *play.move(ADA, "write_fact", text="Private words"),
        *play.move(ADA, "set_topic", stack=1, topic="Private words"),
        *play.move(ADA, "pause", reason="Private words"),
    ]
    return play, entries


def test_free_text_is_stored_only_in_the_sealed_part():
    play, entries = play_with_private_words()
    for entry in entries:
        assert "Private words" not in f"{entry.command} {entry.data} {play.world}"


def test_redacted_text_leaves_the_view():
    play, entries = play_with_private_words()
    assert play.view.model_dump_json().count("Private words") == 3
    for entry in entries:
        play.act(ADA, Redact(version=entry.version))
    (stack,) = play.view.stacks
    assert (stack.top.text, stack.topic, play.view.pause.reason) == (None, None, None)
