"""The part of the state that a seat or a spectator may see."""

from functools import cache, lru_cache
from typing import Literal

from pydantic import Field

from games.catalog.lords_of_color.components.colors import Color, LordsColor, LordsLord, LordsSpace
from games.catalog.lords_of_color.components.pigments import Pigments, as_pigments, minus
from games.catalog.lords_of_color.components.shapes import ACTIONS
from games.catalog.lords_of_color.events import BidStanding
from games.catalog.lords_of_color.rules import rounds
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.prompts import LordsPrompt, prompt
from games.catalog.lords_of_color.rules.turn import current_turn
from games.catalog.lords_of_color.state import Lord, LordsState, PlacedToken
from games.engine.shapes import Shape


class LordDiscount(Shape):
    """A color that a lord's active cards make cheaper to activate."""

    color: LordsColor
    price: Pigments = Field(description="The activation cost after discounts.")
    saving: Pigments
    cards: tuple[LordsColor, ...] = Field(description="The active colors that give the discount.")


class LordView(Shape):
    """One seat's board and cards. All of it is public."""

    lord: LordsLord
    automaton: bool
    pigments: Pigments
    active: tuple[LordsColor, ...] = Field(description="In the order in which they were activated.")
    deck: tuple[LordsColor, ...] = Field(description="The inactive cards, in the order of the components.")
    rank: int = Field(description="The highest active rank, or 1. It sets the gain of actions 1 and 2.")
    keys: int
    tokens_left: int = Field(description="How many tokens the seat has left to place in this round.")
    top_card: LordsColor | None = Field(
        description="The top card of an automaton's deck. Null for other seats."
    )
    discounts: tuple[LordDiscount, ...] = Field(description="Empty for an automaton, which pays nothing.")


class BidView(Shape):
    """A token on the action board."""

    seat: int
    action: int
    token: int | None = Field(description="Null for another seat's token while it is face down.")


class ActionStandings(Shape):
    """The totals and tiers on one action, as its `action_opened` event gives them."""

    action: int
    standings: tuple[BidStanding, ...] = Field(description="In the order in which the seats act.")


class LordsView(Shape):
    """The state of a Lords of Color match, as one seat or a spectator sees it."""

    round: int
    phase: Literal["bidding", "actions", "over"]
    action: int | None = Field(description="The action being resolved.")
    first_player: int
    disks: tuple[LordsSpace, ...]
    lords: tuple[LordView, ...] = Field(description="Indexed by seat.")
    your_tokens: tuple[int, ...] = Field(description="The tokens in your hand. Empty for a spectator.")
    bids: tuple[BidView, ...] = Field(description="This round's bids, in the order they were placed.")
    standings: tuple[ActionStandings, ...] = Field(
        description="One for each action that has tokens on it. Empty until the tokens are turned over."
    )
    prompt: LordsPrompt | None = Field(description="Null during the bidding and an automaton's turn.")
    automaton_goal: int = Field(description="How many active cards an automaton needs to win this match.")


def view(kit: Kit, state: LordsState, seat: int | None) -> LordsView:
    # An automaton's tokens are secret from everyone, so its seat gets the spectator's view.
    viewer = None if seat in state.automata or not state.lords else seat
    face_up = state.revealed or state.over
    bidders = [bid.seat for bid in state.bids]
    turn = None if state.over else current_turn(kit, state)
    return LordsView(
        round=state.round,
        phase="over" if state.over else "actions" if state.revealed else "bidding",
        action=None if state.over else state.action or None,
        first_player=state.first_player,
        disks=state.disks,
        lords=tuple(
            _lord_view(kit, lord, number in state.automata, bidders.count(number))
            for number, lord in enumerate(state.lords)
        ),
        your_tokens=() if viewer is None else tuple(rounds.hand(kit, state, viewer)),
        bids=tuple(
            _bid_view(bid.seat, bid.action, bid.token if face_up or bid.seat == viewer else None)
            for bid in state.bids
        ),
        standings=_standings(kit, state.bids, state.first_player, state.automata) if state.revealed else (),
        prompt=prompt(turn) if turn else None,
        automaton_goal=state.automaton_goal,
    )


# Cached, because a move changes at most one lord.
@lru_cache(maxsize=1024)
def _lord_view(kit: Kit, lord: Lord, is_automaton: bool, tokens_placed: int) -> LordView:
    return LordView(
        lord=lord.name,
        automaton=is_automaton,
        pigments=as_pigments(lord.pigments),
        active=lord.active,
        deck=tuple(kit.deck(lord.active)),
        rank=kit.highest_rank(lord.active),
        keys=lord.keys,
        tokens_left=len(kit.boards[lord.name].tokens) - tokens_placed,
        top_card=lord.top_card,
        discounts=() if is_automaton else _discounts(kit, lord.active),
    )


@lru_cache(maxsize=1024)
def _discounts(kit: Kit, active: tuple[Color, ...]) -> tuple[LordDiscount, ...]:
    found = []
    for color, card in kit.cards.items():
        if givers := tuple(giver for giver, _ in kit.discounts(color, active)):
            price = kit.activation_cost(color, active)
            saving = minus(card.cost.amounts, price)
            found.append(
                LordDiscount(color=color, price=as_pigments(price), saving=as_pigments(saving), cards=givers)
            )
    return tuple(found)


# Cached, because the standings hold for the rest of the round.
@lru_cache(maxsize=1024)
def _standings(
    kit: Kit, bids: tuple[PlacedToken, ...], first_player: int, automata: tuple[int, ...]
) -> tuple[ActionStandings, ...]:
    return tuple(
        ActionStandings(action=action, standings=standings)
        for action in ACTIONS
        if (standings := rounds.standings(kit, bids, action, first_player, automata))
    )


@cache
def _bid_view(seat: int, action: int, token: int | None) -> BidView:
    return BidView(seat=seat, action=action, token=token)
