"""A table for tests of the rules, and the booklet's sample game."""

from contextlib import contextmanager
from datetime import timedelta
from itertools import count
from random import Random

import pytest
from msgspec.structs import replace

from games.catalog.rainbow_world import RAINBOW_WORLD as GAME
from games.catalog.rainbow_world import candy
from games.engine.lifecycle import Join, Resign
from games.engine.memory import MemoryMatch
from games.engine.secrecy import open_texts
from games.engine.shapes import Refusal

ADA, BEN, CY, DEE = range(4)

# The booklet's moves with texts of our own: the seat, the move, and the color drawn or the refusal.
SAMPLE_GAME = [
    (ADA, {"type": "write_fact", "text": "No wind has blown for a century"}, None),
    (BEN, {"type": "write_fact", "text": "Glass reeds cover the lowlands"}, None),
    (BEN, {"type": "write_fact", "text": "Too soon"}, "two_in_a_row"),
    (CY, {"type": "write_fact", "text": "Moths read every letter in secret"}, None),
    (ADA, {"type": "award", "card": 3}, "red"),
    (BEN, {"type": "award", "card": 3}, "purple"),
    (BEN, {"type": "write_fact", "text": "Salt giants sleep beneath the ice"}, None),
    (ADA, {"type": "write_fact", "text": "Queen Éowa rules the Ferry Cities"}, None),
    (BEN, {"type": "award", "card": 5}, "green"),
    (CY, {"type": "write_fact", "text": "Canals run under the reeds"}, None),
    (BEN, {"type": "write_event", "text": "The queen dies", "color": "red", "covers": 5}, "no_such_candy"),
    (BEN, {"type": "write_fact", "text": "The queen is old and has no heir"}, None),
    (ADA, {"type": "award", "card": 7}, "orange"),
    (CY, {"type": "award", "card": 7}, "yellow"),
    (CY, {"type": "write_event", "text": "Rebels burn her funeral barge", "color": "red", "covers": 7}, None),
    (BEN, {"type": "award", "card": 8}, None),
    (BEN, {"type": "write_event", "text": "Miners free the wind", "color": "orange", "covers": 1}, None),
    (ADA, {"type": "award", "card": 9}, None),
    (ADA, {"type": "merge", "card": 8, "under": 5}, None),
    (CY, {"type": "write_fact", "text": "Each thaw, the giants raid the cities"}, None),
    (ADA, {"type": "write_event", "text": "Hail shatters the reeds", "color": "green", "covers": 2}, None),
    (BEN, {"type": "write_event", "text": "The giants take up trade", "color": "yellow", "covers": 10}, None),
    (CY, {"type": "write_event", "text": "One moth writes back", "color": "purple", "covers": 3}, None),
    (BEN, {"type": "award", "card": 13}, None),
    (ADA, {"type": "award", "card": 13}, None),
]
SAMPLE_STACKS = {1: [1, 9], 2: [2, 11], 3: [3, 13], 4: [4], 6: [6], 7: [5, 7, 8], 10: [10, 12]}


class Play(MemoryMatch):
    """A match that checks after each command that no card or candy has been lost or doubled."""

    def __init__(self, people=3, seed="", **options):
        super().__init__(GAME, people, options=options, seed=seed)

    def run(self, command):
        entries = super().run(command)
        assert not (self.world and GAME.miscounts(self.world))
        return entries

    @property
    def world(self):
        return self.table.state

    @property
    def view(self):
        texts = open_texts(GAME, self.table, self.log)
        wanted = {version: texts[version] for version in GAME.texts_in_view(self.world) if version in texts}
        return GAME.view(self.world, None, wanted)

    @property
    def stacks(self):
        lying = {stack.number: [card.number for card in stack.lying] for stack in self.world.cards.stacks()}
        return {number: cards for number, cards in lying.items() if cards}

    @property
    def waiting_for(self):
        return GAME.waiting_for(self.world)

    @property
    def ending(self):
        return self.table.outcome and self.table.outcome.reason

    def move(self, seat, type, **fields):
        return self.act(seat, GAME.move_types[type].model_validate(fields))

    def facts(self, *seats):
        for seat in seats:
            self.move(seat, "write_fact", text=f"Fact {len(self.world.cards) + 1}")
        return self

    def give(self, seat, color):
        """Hand over a chosen candy from the bowl, outside the log."""
        hands = list(self.world.hands)
        hands[seat] = candy.plus(hands[seat], color, 1)
        world = replace(self.world, hands=tuple(hands), bowl=candy.plus(self.world.bowl, color, -1))
        self.table = replace(self.table, state=world)

    def cover(self, seat, card, color="red"):
        self.give(seat, color)
        return self.move(seat, "write_event", text=f"The end of {card}", color=color, covers=card)

    def join(self):
        return self.act(len(self.table.seats), Join())

    def leave(self, seat):
        return self.act(seat, Resign())

    def wait(self, seconds):
        self.now += timedelta(seconds=seconds)

    @contextmanager
    def refusing(self, code):
        before = self.table
        with pytest.raises(Refusal) as refusal:
            yield
        assert refusal.value.code == code
        assert code in GAME.refusals
        assert self.table == before


def types(entries):
    return [entry.type for entry in entries]


def paused(people=3, **options):
    play = Play(people, **options).facts(ADA, BEN)
    play.move(CY, "pause", reason="That contradicts card 1", card=2)
    return play


def filled(move, text):
    """A listed move with its empty text filled in, ready to send."""
    return {field: text if value == "" else value for field, value in move.items()}


def random_play(play, seed, moves):
    """Play random moves of every type except the vote to end. Yields the log entries of each move."""
    random = Random(seed)
    for number in count(1):
        if number > moves or play.ending:
            return
        seat = random.choice(play.world.present)
        offered = [choice.move for choice in GAME.legal_moves(play.world, seat)]
        if types := sorted({move.type for move in offered} - {"satisfied"}):
            rare = ("pause", "withdraw")
            (chosen,) = random.choices(types, [1 if each in rare else 4 for each in types])
            move = random.choice([move for move in offered if move.type == chosen])
            yield play.move(seat, **filled(move.model_dump(), f"Text {number}"))
