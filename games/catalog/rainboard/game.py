"""Connects Rainboard to the engine's `Game` contract."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from games.catalog.rainboard import rules
from games.catalog.rainboard.board import COLORS, PAWNS_EACH, SQUARES, obstacles_for
from games.catalog.rainboard.bots import BOTS
from games.catalog.rainboard.choices import RainboardPreview, legal_moves
from games.catalog.rainboard.components import COMPONENTS
from games.catalog.rainboard.events import EVENTS, Interference, RolledForLead, RolledToMove
from games.catalog.rainboard.evolve import evolve
from games.catalog.rainboard.leaving import evolve_with_leavers, without_seat
from games.catalog.rainboard.moves import MOVES
from games.catalog.rainboard.narration import narrate
from games.catalog.rainboard.options import RainboardOptions
from games.catalog.rainboard.reasons import reasons
from games.catalog.rainboard.rules import turns
from games.catalog.rainboard.state import Position
from games.catalog.rainboard.view import RainboardView, view
from games.engine.dice import Dice
from games.engine.game import Choice, Game, Outcome, Reason, Roll, Stamp, Texts
from games.engine.shapes import Event, Kind, Move


class Rainboard(Game[Position, RainboardOptions, RainboardView]):
    id = "rainboard"
    name = "Rainboard"
    summary = "A dice race on a chessboard: be the first to bring your six scattered pawns together."
    credit = "The rule sheet names no designer."
    min_seats = 2
    max_seats = len(COLORS)

    state_shape = Position
    options_shape = RainboardOptions
    view_shape = RainboardView
    preview_shape = RainboardPreview
    moves = MOVES
    events = EVENTS
    refusals = rules.REFUSALS
    refusal_facts = rules.REFUSAL_FACTS
    endings = rules.ENDINGS
    dice_events = ("rolled_for_lead", "rolled_to_move", "interference")
    takeback_obstacles = {"interference": "roll"}
    components = COMPONENTS
    bots = BOTS

    def initial(self, options: RainboardOptions, seats: Sequence[Kind], at: datetime) -> Position:
        return Position(
            win=options.win,
            random_setup=options.setup == "random",
            max_turns=options.max_turns,
            phase="obstacles" if obstacles_for(len(seats)) else "pawns",
            pawns=((),) * len(seats),
        )

    def decide(self, state: Position, seat: int, move: Move, dice: Dice) -> Sequence[Event]:
        return rules.decide(state, seat, move, dice)

    def proceed(self, state: Position, dice: Dice, at: datetime) -> Sequence[Event]:
        return rules.proceed(state, dice)

    def evolve(self, state: Position, event: Event, stamp: Stamp) -> Position:
        return evolve(state, event)

    def outcome(self, state: Position) -> Outcome | None:
        return turns.outcome(state)

    def finished(self, state: Position) -> Position:
        return replace(state, phase="over", die=None)

    def waiting_for(self, state: Position) -> Sequence[int]:
        if state.leader is None or state.between_turns or state.phase == "over":
            return ()
        return (state.to_play,)

    def legal_moves(self, state: Position, seat: int) -> Sequence[Choice]:
        return legal_moves(state, seat) if seat in self.waiting_for(state) else ()

    def reasons(self, state: Position, seat: int) -> Sequence[Reason]:
        return list(reasons(state, seat)) if seat in self.waiting_for(state) else ()

    def view(self, state: Position, seat: int | None, texts: Texts) -> RainboardView:
        return view(state)

    def narrate(self, event: Event, names: Sequence[str], options: RainboardOptions) -> str:
        return narrate(event, names)

    def rolls_in(self, event: Event, seats: Sequence[Kind]) -> Sequence[Roll]:
        match event:
            case RolledForLead():
                return [Roll(each.seat, each.roll) for each in event.rolls]
            case RolledToMove():
                return [Roll(event.seat, event.die)]
            case Interference():
                return [Roll(event.seat, event.mover_roll), Roll(event.defender, event.defender_roll)]
        return ()

    def miscounts(self, state: Position) -> Sequence[str]:
        pieces = Counter(square for squares in (state.obstacles, *state.pawns) for square in squares)
        problems = [f"{count} pieces share {square}." for square, count in pieces.items() if count > 1]
        problems += [
            f"A piece is off the board, on {square!r}." for square in pieces if square not in SQUARES
        ]
        counts = {"obstacles": (len(state.obstacles), obstacles_for(state.seats))}
        for seat, squares in enumerate(state.pawns):
            expected = 0 if seat in state.left else PAWNS_EACH
            counts[f"{COLORS[seat]} pawns"] = (len(squares) + (seat == state.displaced), expected)
        for kind, (count, expected) in counts.items():
            # Until the first turn, some pieces are still to be placed.
            if count > expected or (count < expected and state.turn > 0):
                problems.append(f"There are {count} {kind}, not {expected}.")
        return problems


class Rainboard2(Rainboard):
    """A seat that resigns leaves the board. Under rules 1, a bot plays on for it."""

    rules = 2
    bot_replaces_leaver = False

    def evolve(self, state: Position, event: Event, stamp: Stamp) -> Position:
        return evolve_with_leavers(state, event)

    def left(self, state: Position, seat: int) -> Position:
        return without_seat(state, seat)
