"""The cards, the options, and the whole position with its secrets."""

from msgspec import Struct
from pydantic import Field

from games.engine.shapes import Shape

# A card is its number of pearls.
CARDS = (0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3)
MAX_BID = sum(CARDS)
HAND_SIZE = 2


class OystersComponents(Shape):
    cards: tuple[int, ...] = Field(description="The pearls on each card.")


class OystersOptions(Shape):
    rounds_to_win: int = Field(default=2, ge=1, le=5, description="How many rounds win the match.")


class Comparison(Struct, frozen=True):
    """Two seats, the one that asked first, and the best card that each held then."""

    seats: tuple[int, int]
    cards: tuple[int, int]


class State(Struct, frozen=True):
    rounds_to_win: int
    rounds_won: tuple[int, ...]
    turn: int
    hands: tuple[tuple[int, ...], ...]
    # The top card comes first.
    deck: tuple[int, ...] = CARDS
    is_shuffled: bool = False
    bid: int = 0
    bidder: int | None = None
    comparisons: tuple[Comparison, ...] = ()


def new_round(rounds_to_win: int, rounds_won: tuple[int, ...], turn: int) -> State:
    """Every card is back in the deck, which is not shuffled yet."""
    return State(rounds_to_win, rounds_won, turn, hands=((),) * len(rounds_won))
