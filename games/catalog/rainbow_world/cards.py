"""The written cards and their stacks."""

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
    # The version of the event that holds its text, which is the newest one if the card was amended.
    written_at: int
    # The stack that it was written on. That stack may have been merged into another since.
    stack: int
    color: Color | None = None
    covers: int | None = None
    buried_by: int | None = None
    buried_at: int | None = None
    # Set only on the fact that started a stack: the version of the event that holds the stack's topic.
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
    # Bottom first, including withdrawn cards.
    cards: list[Card]

    @property
    def lying(self) -> list[Card]:
        """The cards that are not withdrawn. Empty if the stack's only fact was withdrawn."""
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
    """All written cards, indexed by their numbers from 1.

    The state is loaded and stored for each move, but a move changes at most three cards. So the cards are
    packed as fixed-size records, and a card is unpacked only when it is read.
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
        """A copy in which these cards replace those with the same numbers. The next number is appended."""
        records = bytearray(self.records)
        for card in cards:
            records[(card.number - 1) * RECORD.size : card.number * RECORD.size] = _packed(card)
        return Cards(bytes(records))

    def changed_since(self, earlier: "Cards") -> list[Card]:
        """The cards that are new or changed, found by bisecting the records."""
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

    def is_merged(self, card: Card) -> bool:
        """Whether a merge buried this card, and not an event card that was written on it."""
        return card.buried_by is not None and self[card.buried_by].covers != card.number

    def top_above(self, card: Card) -> Card:
        while card.buried_by:
            card = self[card.buried_by]
        return card

    def stacks(self) -> list[Stack]:
        """All stacks, ordered by number."""
        cards = list(self)
        stack_of: dict[int, int] = {}
        # Newest first, because a card is always older than the one that buries it.
        for card in reversed(cards):
            stack_of[card.number] = stack_of[card.buried_by] if card.buried_by else card.stack
        piles: dict[int, list[Card]] = {}
        for card in cards:
            piles.setdefault(stack_of[card.stack], []).append(card)
        return [Stack(number, cards[number - 1].topic, piles[number]) for number in sorted(piles)]
