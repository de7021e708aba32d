"""Whole games: the booklet's, random ones, the list of legal moves and the narration."""

from collections import Counter
from itertools import product

import pytest
from msgspec.structs import replace

from games.catalog.rainbow_world import candy, moves
from games.catalog.rainbow_world.cards import Card, Cards
from games.engine.dice import Dice
from games.engine.game import Stamp
from games.engine.lifecycle import Redact
from games.engine.memory import EPOCH
from games.engine.narration import Narrator
from games.engine.secrecy import as_seen
from games.engine.shapes import Refusal
from tests.games.catalog.rainbow_world.table import (
    ADA,
    BEN,
    CY,
    GAME,
    SAMPLE_GAME,
    SAMPLE_STACKS,
    Play,
    filled,
    random_play,
)


class ColorDice(Dice):
    """Draws the first candy of a color."""

    def __init__(self, bowl, color):
        self.index = sum(bowl[: candy.COLORS.index(color)])

    def below(self, limit):
        return self.index


def test_the_booklets_sample_game_ends_with_its_stacks_and_candy():
    world, refused = Play().world, []
    for version, (seat, body, expected) in enumerate(SAMPLE_GAME, start=1):
        move = GAME.move_types[body["type"]].model_validate(body)
        dice = ColorDice(world.bowl, expected if expected in candy.COLORS else "red")
        try:
            (event,) = GAME.decide(world, seat, move, dice)
        except Refusal as refusal:
            refused.append(refusal.code)
        else:
            world = GAME.evolve(world, event, Stamp(version, EPOCH))
    stacks = {stack.number: [card.number for card in stack.cards] for stack in world.cards.stacks()}
    assert stacks == SAMPLE_STACKS
    assert refused == ["two_in_a_row", "no_such_candy"]
    assert [sum(hand) for hand in world.hands] == [0, 1, 3]
    assert (sum(world.bowl), world.cards_left) == (51, 987)


def candidate_moves(world):
    numbers = range(len(world.cards) + 2)
    yield moves.WriteFact(text="x")
    for color, covers in product(candy.COLORS, numbers):
        yield moves.WriteEvent(text="x", color=color, covers=covers)
    for card, under in product(numbers, numbers):
        yield moves.Merge(card=card, under=under)
    for card in numbers:
        yield from (moves.Award(card=card), moves.Withdraw(card=card))
    yield from (moves.Pause(reason="x"), moves.Resume())


def is_accepted(world, seat, move):
    try:
        return bool(GAME.decide(world, seat, move, ColorDice(world.bowl, "red")))
    except Refusal:
        return False


@pytest.mark.parametrize("seed", range(3))
def test_the_listed_moves_are_the_accepted_ones(seed):
    play = Play(seed=str(seed), candies_per_color=2, cards=14)
    for number, _ in enumerate(random_play(play, seed, 50)):
        if number == 30:
            play.leave(CY)
        seat = play.world.present[number % 2]
        bodies = [filled(choice.move.model_dump(), "x") for choice in GAME.legal_moves(play.world, seat)]
        listed = [GAME.move_types[body["type"]].model_validate(body) for body in bodies]
        assert all(is_accepted(play.world, seat, move) for move in listed)
        accepted = {move for move in candidate_moves(play.world) if is_accepted(play.world, seat, move)}
        assert accepted == {move for move in listed if move.type not in ("set_topic", "satisfied")}


@pytest.mark.parametrize("seed", range(3))
def test_stacks_match_a_simple_model_during_random_play(seed):
    play, piles = Play(4, seed=str(seed)), {}
    for entry, *_ in random_play(play, seed, 200):
        data = entry.data
        if entry.type == "fact_written":
            piles[data["card"]] = [data["card"]]
        elif entry.type == "event_card_written":
            next(pile for pile in piles.values() if pile[-1] == data["covers"]).append(data["card"])
        elif entry.type == "stacks_merged":
            piles[data["stack"]] = sorted(piles[data["stack"]] + piles.pop(data["absorbed"]))
        elif entry.type == "card_withdrawn":
            next(pile for pile in piles.values() if data["card"] in pile).pop()
            piles = {number: pile for number, pile in piles.items() if pile}
        assert play.stacks == piles
    assert {"stacks_merged", "card_withdrawn"} <= {entry.type for entry in play.log}


@pytest.mark.parametrize("seed", range(3))
def test_changed_since_finds_the_cards_that_each_move_changed(seed):
    play = Play(4, seed=str(seed))
    before = play.world.cards
    for _ in random_play(play, seed, 200):
        earlier = set(before)
        assert play.world.cards.changed_since(before) == [c for c in play.world.cards if c not in earlier]
        before = play.world.cards


def full_table():
    facts = [Card(number, BEN, number, number, topic=1) for number in range(1, 501)]
    buried = [replace(fact, buried_by=fact.number + 500) for fact in facts[:499]]
    event_cards = [Card(fact.buried_by, BEN, 1, fact.number, "red", fact.number) for fact in buried]
    return replace(Play().world, cards=Cards.of([*buried, facts[-1], *event_cards]), hands=((1,) * 5,) * 3)


def test_a_full_table_lists_only_moves_on_the_newest_cards():
    world = full_table()
    listed = [choice.move for choice in GAME.legal_moves(world, ADA)]
    assert Counter(move.type for move in listed) == {
        "write_fact": 1,
        "write_event": 500,
        "award": 100,
        "merge": 300,
        "set_topic": 200,
        "pause": 1,
        "satisfied": 1,
    }
    assert {move.covers for move in listed if move.type == "write_event"} == set(range(900, 1000))


def test_a_full_table_accepts_a_legal_move_that_is_not_listed():
    world = full_table()
    assert is_accepted(world, ADA, moves.WriteEvent(text="Unlisted", color="red", covers=500))


def test_miscounts_reports_lost_and_doubled_pieces():
    world = replace(Play().world, cards_left=999, bowl=(13, 12, 12, 12, -1), hands=((0, 0, 0, 0, 13),))
    assert GAME.miscounts(world) == [
        "There are 999 cards, not 1000.",
        "There are 13 red candies, not 12.",
        "More purple candies were taken than there were.",
    ]


def narration(play):
    names = {play.player(seat): name for seat, name in enumerate(["Ada", "Ben", "Cy"])}
    narrator = Narrator(GAME, play.table, names)
    entries = [entry for entry in play.log if entry.type in GAME.event_types]
    return [narrator.tell(as_seen(GAME, play.table, None, entry)) for entry in entries]


def test_every_move_is_narrated():
    play = Play().facts(ADA, BEN)
    play.cover(CY, 1)
    play.move(CY, "withdraw", card=3)
    play.cover(CY, 1)
    play.move(ADA, "merge", card=4, under=2)
    (topic,) = play.move(ADA, "set_topic", stack=1, topic="Sky")
    play.act(ADA, Redact(version=topic.version))
    play.move(ADA, "set_topic", stack=1, topic=None)
    play.move(BEN, "pause", reason="Why?", card=4)
    play.move(CY, "satisfied", value=False)
    for seat in (ADA, BEN):
        play.move(seat, "resume")
    play.step()
    for seat in (ADA, BEN):
        play.move(seat, "satisfied", value=True)
    play.step()
    assert narration(play) == [
        "Ada wrote card 1, a fact: “Fact 1”",
        "Ben wrote card 2, a fact: “Fact 2”",
        "Cy ate one red candy and covered card 1 with card 3: “The end of 1”",
        "Cy withdrew card 3, so card 1 is true again.",
        "Cy ate one red candy and covered card 1 with card 4: “The end of 1”",
        "Ada slid stack 2 beneath card 4, which buried card 2.",
        "Ada gave stack 1 a topic (text withheld).",
        "Ada cleared the topic of stack 1.",
        "Ben paused play over card 4: “Why?”",
        "Cy wanted to keep playing.",
        "Ada voted to go on.",
        "Ben voted to go on.",
        "More than half the table was ready and had waited long enough, so play went on.",
        "Ada voted to end the match.",
        "Ben voted to end the match.",
        "More than half the table was satisfied and had waited long enough.",
    ]


CANDY_NAMES = dict(zip(candy.COLORS, ["star", "moon", "heart", "clover", "bell"], strict=True))


def play_with_candy_names():
    return Play(candy_names={color.upper(): name for color, name in CANDY_NAMES.items()}).facts(ADA, BEN)


def test_refusals_use_the_candy_names():
    play = play_with_candy_names()
    with pytest.raises(Refusal, match="You have no clover candy"):
        play.move(ADA, "write_event", text="Flood", color="green", covers=1)


def test_narration_uses_the_candy_names():
    play = play_with_candy_names()
    name = CANDY_NAMES[play.move(BEN, "award", card=1)[0].data["color"]]
    assert narration(play)[-1] == f"Ben gave Ada one {name} candy for card 1."


def test_labels_use_the_candy_names():
    play = play_with_candy_names()
    name = CANDY_NAMES[play.move(BEN, "award", card=1)[0].data["color"]]
    assert GAME.legal_moves(play.world, ADA)[1].label.startswith(f"Eat one {name} candy")
