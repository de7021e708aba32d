"""The written cards, and the stacks that they lie in."""

import struct
from collections.abc import Iterable, Iterator
from typing import Any, Literal

from msgspec import Struct

from games.catalog.rainbow_world.candy import COLORS, Color

CardKind = Literal["fact", "event"]
CardStatus = Literal["true", "buried", "withdrawn"]


class Card(Struct, frozen=True, gc=False):
    number: int
    seat: int
    # The version of the event that holds its text.
    written_at: int
    # The stack that it was written on, which may have been absorbed since.
    stack: int
    color: Color | None = None
    covers: int | None = None
    buried_by: int | None = None
    buried_at: int | None = None
    # On the fact that gives a stack its number: the version of the event that holds the stack's topic.
    topic: int | None = None
    # A bit for each seat that has awarded it.
    awards: int = 0
    withdrawn: bool = False

    @property
    def kind(self) -> CardKind:
        return "fact" if self.color is None else "event"

    @property
    def status(self) -> CardStatus:
        if self.withdrawn:
            return "withdrawn"
        return "buried" if self.buried_by else "true"

    @property
    def awarded_by(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(self.awards.bit_length()) if self.is_awarded_by(seat))

    def is_awarded_by(self, seat: int) -> bool:
        return bool(self.awards >> seat & 1)


class Stack(Struct, frozen=True):
    number: int
    topic: int | None
    # Bottom first, with the withdrawn ones.
    cards: list[Card]

    @property
    def lying(self) -> list[Card]:
        """The cards that are on the table. There are none if the stack's only fact was withdrawn."""
        return [card for card in self.cards if not card.withdrawn]


# A card's fields in order, with 0 for None.
RECORD = struct.Struct(">IBIIBIIIIQ?")
COLOR_CODES = (None, *COLORS)


def _packed(card: Card) -> bytes:
    links = (card.covers or 0, card.buried_by or 0, card.buried_at or 0, card.topic or 0)
    color = COLOR_CODES.index(card.color)
    return RECORD.pack(
        card.number, card.seat, card.written_at, card.stack, color, *links, card.awards, card.withdrawn
    )


def _unpacked(fields: tuple[Any, ...]) -> Card:
    number, seat, written_at, stack, color, covers, buried_by, buried_at, topic, awards, withdrawn = fields
    links = (covers or None, buried_by or None, buried_at or None, topic or None)
    return Card(number, seat, written_at, stack, COLOR_CODES[color], *links, awards, withdrawn)


class Cards(Struct, frozen=True, array_like=True):
    """Every card ever written, by its number from 1.

    The state is loaded and stored for each move, and a move touches three cards at most. So they are kept as
    records of one size, and only those that are looked at get unpacked.
    """

    records: bytes = b""

    @classmethod
    def of(cls, cards: Iterable[Card]) -> "Cards":
        return cls(b"".join(map(_packed, cards)))

    def __len__(self) -> int:
        return len(self.records) // RECORD.size

    def __getitem__(self, number: int) -> Card:
        return _unpacked(RECORD.unpack_from(self.records, (number - 1) * RECORD.size))

    def __iter__(self) -> Iterator[Card]:
        return map(_unpacked, RECORD.iter_unpack(self.records))

    def __reversed__(self) -> Iterator[Card]:
        return (self[number] for number in range(len(self), 0, -1))

    def put(self, *cards: Card) -> "Cards":
        """With these cards in place of those of the same numbers. A card with the next number is added."""
        records = bytearray(self.records)
        for card in cards:
            records[(card.number - 1) * RECORD.size : card.number * RECORD.size] = _packed(card)
        return Cards(bytes(records))

    def changed_since(self, earlier: "Cards") -> list[Card]:
        """The cards that are new or different."""
        changed: list[Card] = []
        spans = [(0, len(self))]
        while spans:
            start, end = spans.pop()
            part = slice(start * RECORD.size, end * RECORD.size)
            if self.records[part] == earlier.records[part]:
                continue
            if end - start == 1:
                changed.append(self[end])
            else:
                middle = (start + end) // 2
                spans += [(middle, end), (start, middle)]
        return changed

    def on_table(self, number: int) -> Card | None:
        card = self[number] if 1 <= number <= len(self) else None
        return None if card is None or card.withdrawn else card

    def top_above(self, card: Card) -> Card:
        while card.buried_by:
            card = self[card.buried_by]
        return card

    def stacks(self) -> list[Stack]:
        """In the order of their numbers."""
        cards = list(self)
        lies_in: dict[int, int] = {}
        # Newest first, because a card is always older than the one that buries it.
        for card in reversed(cards):
            lies_in[card.number] = lies_in[card.buried_by] if card.buried_by else card.stack
        piles: dict[int, list[Card]] = {}
        for card in cards:
            piles.setdefault(lies_in[card.stack], []).append(card)
        return [Stack(number, cards[number - 1].topic, piles[number]) for number in sorted(piles)]
