"""Applies an event to the state. It checks nothing and rolls nothing."""

from msgspec.structs import replace

from games.engine.shapes import Event

from .events import (
    BestCards,
    BidDoubted,
    BidMade,
    CardDrawn,
    CardsCompared,
    DeckOrder,
    DeckShuffled,
    DrawnCard,
)
from .state import Comparison, State, new_round


def evolve(state: State, event: Event) -> State:
    match event:
        case DeckShuffled(sealed=DeckOrder(cards=cards)):
            return replace(state, deck=cards, is_shuffled=True)
        case CardDrawn(sealed=DrawnCard(pearls=card)):
            hands = list(state.hands)
            hands[event.seat] += (card,)
            return replace(state, hands=tuple(hands), deck=state.deck[1:])
        case CardsCompared(sealed=BestCards() as best):
            comparison = Comparison((event.seat, event.other), (best.own, best.other))
            return replace(state, comparisons=(*state.comparisons, comparison))
        case BidMade():
            next_seat = (event.seat + 1) % len(state.hands)
            return replace(state, bid=event.pearls, bidder=event.seat, turn=next_seat)
        case BidDoubted():
            won = tuple(count + (seat == event.winner) for seat, count in enumerate(state.rounds_won))
            return new_round(state.rounds_to_win, won, turn=event.loser)
    raise ValueError(f"Oysters can't apply {event.type}.")
