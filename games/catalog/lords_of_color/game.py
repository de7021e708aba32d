"""Connects Lords of Color to the engine's `Game` contract."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from datetime import datetime

from msgspec.structs import replace

from games.catalog.lords_of_color import choices, rules
from games.catalog.lords_of_color.components.colors import GREY, title
from games.catalog.lords_of_color.components.pigments import Pigments
from games.catalog.lords_of_color.components.shapes import SEATS, LordsComponents
from games.catalog.lords_of_color.events import EVENTS, BidPlaced
from games.catalog.lords_of_color.evolve import evolve
from games.catalog.lords_of_color.moves import MOVES
from games.catalog.lords_of_color.narration import narrate
from games.catalog.lords_of_color.options import LordsOptions
from games.catalog.lords_of_color.reasons import reasons
from games.catalog.lords_of_color.rules import rounds
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import LordsState
from games.catalog.lords_of_color.view import LordsView, view
from games.engine.dice import Dice
from games.engine.game import Bot, Choice, Game, Outcome, Reason, Roll, Stamp, Texts
from games.engine.shapes import Event, Kind, Move


class LordsOfColor(Game[LordsState, LordsOptions, LordsView]):
    id = "lords-of-color"
    name = "Lords of Color"
    summary = "Bid in secret for actions, mix colors, and race to complete one of three challenges."
    credit = "Designed by Jorge Zhang."
    min_seats = 1
    max_seats = SEATS
    has_automata = True

    state_shape = LordsState
    options_shape = LordsOptions
    view_shape = LordsView
    cost_shape = Pigments
    preview_shape = choices.LordsPreview
    moves = MOVES
    events = EVENTS
    refusals = rules.REFUSALS
    refusal_facts = rules.REFUSAL_FACTS
    endings = rules.ENDINGS
    dice_events = ("bid_placed",)
    takeback_obstacles = {"bids_revealed": "secret"}

    def __init__(self, components: LordsComponents, bots: Mapping[str, Bot[LordsOptions, LordsView]]) -> None:
        self.components, self.bots = components, bots
        self.kit = Kit(components)

    def initial(self, options: LordsOptions, seats: Sequence[Kind], at: datetime) -> LordsState:
        return LordsState(
            max_rounds=options.max_rounds,
            automata=tuple(seat for seat, kind in enumerate(seats) if kind == "automaton"),
            disks=(GREY,) * self.kit.components.disks.value,
            automaton_goal=options.automaton_goal,
        )

    def decide(self, state: LordsState, seat: int, move: Move, dice: Dice) -> Sequence[Event]:
        return rules.decide(self.kit, state, seat, move)

    def proceed(self, state: LordsState, dice: Dice, at: datetime) -> Sequence[Event]:
        return rules.proceed(self.kit, state, dice)

    def automaton_step(self, state: LordsState, seat: int, dice: Dice) -> Sequence[Event]:
        return rules.automaton_step(self.kit, state, seat, dice)

    def evolve(self, state: LordsState, event: Event, stamp: Stamp) -> LordsState:
        return evolve(self.kit, state, event, stamp.version)

    def outcome(self, state: LordsState) -> Outcome | None:
        return rules.outcome(state)

    def waiting_for(self, state: LordsState) -> Sequence[int]:
        seat = state.agenda[0].seat if state.agenda else rounds.bidder(state)
        return [] if seat is None or state.over else [seat]

    def legal_moves(self, state: LordsState, seat: int) -> Sequence[Choice]:
        return choices.legal_moves(self.kit, state, seat)

    def reasons(self, state: LordsState, seat: int) -> Sequence[Reason]:
        return reasons(self.kit, state, seat)

    def view(self, state: LordsState, seat: int | None, texts: Texts) -> LordsView:
        return view(self.kit, state, seat)

    def narrate(self, event: Event, names: Sequence[str], options: LordsOptions) -> str:
        return narrate(self.kit, event, names, options.automaton_goal)

    def rolls_in(self, event: Event, seats: Sequence[Kind]) -> Sequence[Roll]:
        """An automaton bids on the action that a die shows. Everyone else chooses."""
        if isinstance(event, BidPlaced) and seats[event.seat] == "automaton":
            return [Roll(event.seat, event.action)]
        return ()

    def miscounts(self, state: LordsState) -> Sequence[str]:
        problems = [
            f"Seat {seat} {fault}."
            for seat in range(len(state.lords))
            for fault in self._seat_miscounts(state, seat)
        ]
        if len(state.disks) != self.kit.components.disks.value:
            problems.append(f"There are {len(state.disks)} disks.")
        return problems

    def _seat_miscounts(self, state: LordsState, seat: int) -> Iterator[str]:
        lord = state.lords[seat]
        if min(lord.pigments) < 0:
            yield "owes pigments"
        for color, copies in Counter([*lord.active, lord.top_card]).items():
            if color and copies > self.kit.cards[color].copies:
                yield f"has {copies} copies of {title(color)}"
        placed = [bid.token for bid in state.bids if bid.seat == seat and bid.token]
        if sorted(placed + rounds.hand(self.kit, state, seat)) != list(self.kit.boards[lord.name].tokens):
            yield "has tokens other than its own four"

    def roles(self, state: LordsState) -> Sequence[str]:
        return [lord.name for lord in state.lords]

    def finished(self, state: LordsState) -> LordsState:
        return replace(state, over=True)

    def forked(self, state: LordsState, copy_text: Callable[[int], int]) -> LordsState:
        """If tokens are face down, restart the round: undo its bids and conversions."""
        if state.bids and not state.revealed:
            opening = zip(state.lords, state.opening_pigments, strict=True)
            state = replace(
                state, bids=(), lords=tuple(replace(lord, pigments=held) for lord, held in opening)
            )
        return replace(state, over=False)
