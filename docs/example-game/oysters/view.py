"""The position as one seat, or a spectator, may know it."""

from pydantic import Field

from games.engine.shapes import Shape

from .state import State


class SeenCard(Shape):
    """Another player's best card when you compared."""

    seat: int
    pearls: int


class OystersView(Shape):
    """A position in Oysters."""

    rounds_won: tuple[int, ...] = Field(description="By seat.")
    hand_sizes: tuple[int, ...] = Field(description="By seat.")
    deck_size: int
    bid: int = Field(description="0 before the round's first bid.")
    bidder: int | None
    your_hand: tuple[int, ...] = Field(description="Empty for a spectator.")
    seen: tuple[SeenCard, ...]


def view(state: State, seat: int | None) -> OystersView:
    seen = [
        SeenCard(seat=other, pearls=card)
        for comparison in state.comparisons
        for other, card in zip(comparison.seats, comparison.cards, strict=True)
        if seat in comparison.seats and other != seat
    ]
    return OystersView(
        rounds_won=state.rounds_won,
        hand_sizes=tuple(len(hand) for hand in state.hands),
        deck_size=len(state.deck),
        bid=state.bid,
        bidder=state.bidder,
        your_hand=() if seat is None else state.hands[seat],
        seen=tuple(seen),
    )
