"""Connects Rainbow World to the engine's `Game` contract."""

from collections.abc import Callable, Collection, Sequence
from datetime import datetime

from msgspec.structs import replace

from games.catalog.rainbow_world import (
    candy,
    choices,
    evolve,
    forks,
    narration,
    reasons,
    rules,
    supplies,
    view,
)
from games.catalog.rainbow_world.components import COMPONENTS
from games.catalog.rainbow_world.events import EVENTS
from games.catalog.rainbow_world.moves import MOVES
from games.catalog.rainbow_world.options import WorldOptions
from games.catalog.rainbow_world.rules import endings
from games.catalog.rainbow_world.state import World
from games.catalog.rainbow_world.view import WorldView
from games.engine.dice import Dice
from games.engine.game import Choice, Game, Outcome, Reason, Request, Stamp, Texts
from games.engine.shapes import Event, Kind, Move


class RainbowWorld(Game[World, WorldOptions, WorldView]):
    id = "rainbow-world"
    name = "Rainbow World"
    summary = "Invent a world together: write facts on cards, earn candy, and eat it to change history."
    credit = "Designed by Matt Bohnhoff. CC BY 4.0."
    min_seats = endings.MIN_PLAYERS
    max_seats = 12
    cooperative = True
    seats_can_return = True
    has_one_view = True

    state_shape = World
    options_shape = WorldOptions
    view_shape = WorldView
    moves = MOVES
    events = EVENTS
    refusals = rules.REFUSALS
    refusal_facts = rules.REFUSAL_FACTS
    endings = rules.ENDINGS
    fork_advice = supplies.FORK_ADVICE
    activity = dict.fromkeys(("fact_written", "event_card_written"), "new cards")
    dice_events = ()
    components = COMPONENTS

    def initial(self, options: WorldOptions, seats: Sequence[Kind], at: datetime) -> World:
        return supplies.new_world(options, len(seats), at)

    def decide(self, state: World, seat: int, move: Move, dice: Dice) -> Sequence[Event]:
        return [rules.decide(state, seat, move, dice)]

    def proceed(self, state: World, dice: Dice, at: datetime) -> Sequence[Event]:
        return endings.proceed(state, at)

    def evolve(self, state: World, event: Event, stamp: Stamp) -> World:
        return evolve.evolve(state, event, stamp)

    def outcome(self, state: World) -> Outcome | None:
        reason = endings.ending(state)
        return Outcome((), reason) if reason else None

    def alarm(self, state: World) -> datetime | None:
        due = endings.next_alarm(state)
        return due[0] if due else None

    def time_limit(self, state: World) -> tuple[datetime, datetime] | None:
        ends_at = endings.time_is_up_at(state)
        return (state.started_at, ends_at) if ends_at else None

    def requests(self, state: World) -> Sequence[Request]:
        return list(endings.open_votes(state))

    def waiting_for(self, state: World) -> Sequence[int]:
        if state.pause:
            return [seat for seat in state.present if seat not in state.pause.to_resume.seats]
        return [seat for seat in state.present if seat != state.last_writer]

    def legal_moves(self, state: World, seat: int) -> Sequence[Choice]:
        return choices.legal_moves(state, seat)

    def reasons(self, state: World, seat: int) -> Sequence[Reason]:
        return list(reasons.reasons(state, seat))

    def view(self, state: World, seat: int | None, texts: Texts) -> WorldView:
        return view.view(state, texts)

    def texts_in_view(self, state: World) -> Collection[int]:
        return view.texts_in_view(state)

    def narrate(self, event: Event, names: Sequence[str], options: WorldOptions) -> str:
        return narration.narrate(event, names, options.candy_names)

    def miscounts(self, state: World) -> Sequence[str]:
        written = [card for card in state.cards if not card.withdrawn]
        problems = []
        if (cards := len(written) + state.cards_left) != state.setup.cards:
            problems.append(f"There are {cards} cards, not {state.setup.cards}.")
        for color in candy.COLORS:
            counts = [candy.count(heap, color) for heap in (state.bowl, *state.hands)]
            total = sum(counts) + sum(card.color == color for card in written)
            if total != state.setup.candies_per_color:
                problems.append(f"There are {total} {color} candies, not {state.setup.candies_per_color}.")
            if min(counts) < 0:
                problems.append(f"More {color} candies were taken than there were.")
        return problems

    def joined(self, state: World) -> World:
        return replace(state, hands=(*state.hands, candy.NO_CANDY))

    def left(self, state: World, seat: int) -> World:
        return evolve.left(state, seat)

    def returned(self, state: World, seat: int) -> World:
        return replace(state, gone=tuple(each for each in state.gone if each != seat))

    def forked(self, state: World, copy_text: Callable[[int], int]) -> World:
        return forks.forked(state, copy_text)

    def continued(self, position: World, options: WorldOptions, changed: Collection[str]) -> World:
        return supplies.continued(position, options, changed)

    def reopened(self, position: World, at: datetime) -> World:
        return forks.reopened(position, at)
