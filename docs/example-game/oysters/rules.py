"""Decides which moves are legal and which events they cause."""

from games.engine.dice import Dice
from games.engine.game import Choice, Reason
from games.engine.shapes import Event, Move, Refusal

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
from .moves import Bid, Compare, Doubt
from .state import HAND_SIZE, MAX_BID, State

REFUSALS = {
    "bid_too_low": "A bid must be higher than the last bid.",
    "no_bid": "There is no bid to doubt yet.",
    "already_compared": "You can compare only once in a round.",
    "no_such_opponent": "Compare with another player at the table.",
}


def deal(state: State, dice: Dice) -> list[Event]:
    deck = dice.shuffled(state.deck)
    seats = list(range(len(state.hands))) * HAND_SIZE
    draws = [CardDrawn(seat=seat, sealed=DrawnCard(pearls=deck[n])) for n, seat in enumerate(seats)]
    return [DeckShuffled(sealed=DeckOrder(cards=tuple(deck))), *draws]


def legal_moves(state: State, seat: int) -> list[Choice]:
    if seat != state.turn:
        return []
    choices = [Choice(Bid(pearls=n), f"Bid {n}") for n in range(state.bid + 1, MAX_BID + 1)]
    if state.bidder is not None:
        choices.append(Choice(Doubt(), "Doubt {}'s bid", seats=(state.bidder,)))
    if not _has_compared(state, seat):
        for other in _opponents(state, seat):
            choices.append(Choice(Compare(other=other), "Compare with {}", seats=(other,)))
    return choices


def reasons(state: State, seat: int) -> list[Reason]:
    if seat != state.turn:
        return []
    return [Reason(Bid(pearls=n), _too_low(state)) for n in range(1, state.bid + 1)]


def decide(state: State, seat: int, move: Move) -> list[Event]:
    if isinstance(move, Bid):
        return _bid(state, seat, move.pearls)
    if isinstance(move, Compare):
        return _compare(state, seat, move.other)
    return _doubt(state, seat)


def _bid(state: State, seat: int, pearls: int) -> list[Event]:
    if pearls <= state.bid:
        raise _too_low(state)
    draws = [CardDrawn(seat=seat, sealed=DrawnCard(pearls=card)) for card in state.deck[:1]]
    return [BidMade(seat=seat, pearls=pearls), *draws]


def _compare(state: State, seat: int, other: int) -> list[Event]:
    if _has_compared(state, seat):
        raise _refusal("already_compared")
    if other not in _opponents(state, seat):
        raise _refusal("no_such_opponent")
    best = BestCards(own=max(state.hands[seat]), other=max(state.hands[other]))
    return [CardsCompared(seat=seat, other=other, sealed=best)]


def _doubt(state: State, seat: int) -> list[Event]:
    if state.bidder is None:
        raise _refusal("no_bid")
    is_true = sum(map(sum, state.hands)) >= state.bid
    winner, loser = (state.bidder, seat) if is_true else (seat, state.bidder)
    return [BidDoubted(seat=seat, hands=state.hands, winner=winner, loser=loser)]


def _has_compared(state: State, seat: int) -> bool:
    return any(comparison.seats[0] == seat for comparison in state.comparisons)


def _opponents(state: State, seat: int) -> list[int]:
    return [other for other in range(len(state.hands)) if other != seat]


def _too_low(state: State) -> Refusal:
    return Refusal("bid_too_low", f"Bid more than {state.bid}.", bid=state.bid)


def _refusal(code: str) -> Refusal:
    return Refusal(code, REFUSALS[code])
