"""The events of a match. A field in `sealed` is secret, and every other field is public."""

from typing import Literal

from games.engine.shapes import Event, Sealed


class DeckOrder(Sealed):
    cards: tuple[int, ...]


class DeckShuffled(Event):
    """A round began. The event has no seat, so nobody can read the order."""

    type: Literal["deck_shuffled"] = "deck_shuffled"
    sealed: DeckOrder | None = None


class DrawnCard(Sealed):
    pearls: int


class CardDrawn(Event):
    """A player took the top card of the deck."""

    type: Literal["card_drawn"] = "card_drawn"
    seat: int
    sealed: DrawnCard | None = None


class BestCards(Sealed):
    own: int
    other: int


class CardsCompared(Event):
    """Two players showed each other their best cards."""

    type: Literal["cards_compared"] = "cards_compared"
    seat: int
    other: int
    sealed: BestCards | None = None

    def is_readable_by(self, seat: int) -> bool:
        return seat in (self.seat, self.other)


class BidMade(Event):
    """A player raised the bid."""

    type: Literal["bid_made"] = "bid_made"
    seat: int
    pearls: int


class BidDoubted(Event):
    """A player doubted the bid, all hands were shown, and the round ended."""

    type: Literal["bid_doubted"] = "bid_doubted"
    seat: int
    hands: tuple[tuple[int, ...], ...]
    winner: int
    loser: int
