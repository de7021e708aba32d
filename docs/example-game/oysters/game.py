"""Connects the rules of Oysters to the engine."""

from collections.abc import Callable, Sequence
from datetime import datetime

from games.engine.dice import Dice
from games.engine.game import Choice, Game, Outcome, Reason, Stamp, Texts
from games.engine.shapes import Event, Kind, Move

from . import rules
from .bots import normal
from .events import BidDoubted, BidMade, CardDrawn, CardsCompared, DeckShuffled
from .evolve import evolve
from .moves import Bid, Compare, Doubt
from .narration import narrate
from .state import CARDS, OystersComponents, OystersOptions, State, new_round
from .view import OystersView, view


class Oysters(Game[State, OystersOptions, OystersView]):
    id = "oysters"
    name = "Oysters"
    summary = "Bid on how many pearls are hidden in all hands, or doubt the last bid."
    credit = "Written as the example game of Rainbow Tabletop."
    min_seats, max_seats = 2, 4

    state_shape, options_shape, view_shape = State, OystersOptions, OystersView
    moves = (Bid, Doubt, Compare)
    events = (DeckShuffled, CardDrawn, CardsCompared, BidMade, BidDoubted)
    refusals = rules.REFUSALS
    refusal_facts = {"bid_too_low": {"bid": "The last bid."}}
    endings = {"rounds_won": "A player won enough rounds."}
    dice_events = ()
    takeback_obstacles = {"card_drawn": "secret", "cards_compared": "secret", "bid_doubted": "secret"}
    components = OystersComponents(cards=CARDS)
    bots = {"normal": normal}

    def initial(self, options: OystersOptions, seats: Sequence[Kind], at: datetime) -> State:
        return new_round(options.rounds_to_win, (0,) * len(seats), turn=0)

    def proceed(self, state: State, dice: Dice, at: datetime) -> list[Event]:
        return [] if state.is_shuffled else rules.deal(state, dice)

    def decide(self, state: State, seat: int, move: Move, dice: Dice) -> list[Event]:
        return rules.decide(state, seat, move)

    def evolve(self, state: State, event: Event, stamp: Stamp) -> State:
        return evolve(state, event)

    def outcome(self, state: State) -> Outcome | None:
        if state.rounds_to_win in state.rounds_won:
            return Outcome((state.rounds_won.index(state.rounds_to_win),), "rounds_won")
        return None

    def waiting_for(self, state: State) -> list[int]:
        return [state.turn]

    def legal_moves(self, state: State, seat: int) -> list[Choice]:
        return rules.legal_moves(state, seat)

    def reasons(self, state: State, seat: int) -> list[Reason]:
        return rules.reasons(state, seat)

    def view(self, state: State, seat: int | None, texts: Texts) -> OystersView:
        return view(state, seat)

    def narrate(self, event: Event, names: Sequence[str], options: OystersOptions) -> str:
        return narrate(event, names)

    def miscounts(self, state: State) -> list[str]:
        cards = tuple(sorted(sum(state.hands, state.deck)))
        return [] if cards == CARDS else [f"The deck and the hands hold {cards}, not the 16 cards."]

    def forked(self, state: State, copy_text: Callable[[int], int]) -> State:
        """A fork's position is public, so the round starts again and `proceed` deals new hands."""
        return new_round(state.rounds_to_win, state.rounds_won, state.turn)
