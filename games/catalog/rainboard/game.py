"""Rainboard as the engine sees it."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from msgspec.structs import replace

from games.catalog.rainboard import placing, turns
from games.catalog.rainboard.board import COLORS, FILES, PAWNS_EACH, RANKS, SQUARES, obstacles_for
from games.catalog.rainboard.bots import BOTS
from games.catalog.rainboard.choices import choices
from games.catalog.rainboard.events import EVENTS
from games.catalog.rainboard.evolution import evolve
from games.catalog.rainboard.moves import MOVES, MovePawn, PlaceObstacle, PlacePawn, Teleport
from games.catalog.rainboard.narration import narrate
from games.catalog.rainboard.state import Position
from games.catalog.rainboard.view import (
    RainboardComponents,
    RainboardOptions,
    RainboardPreview,
    RainboardView,
)
from games.engine.dice import Dice
from games.engine.game import Choice, Game, Outcome, Stamp, Texts
from games.engine.shapes import Event, Kind, Move, Refusal

TASKS = {
    "obstacles": "place an obstacle",
    "pawns": "place a pawn",
    "move": "move a pawn",
    "teleport": "teleport the displaced pawn",
}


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
    refusals = {
        "wrong_phase": "The match is waiting for another kind of move.",
        "square_taken": "The square holds a pawn or an obstacle.",
        "walls_off": "The obstacle would cut the board in two, or leave no room for a winning line.",
        "would_win": "The pawn would complete a winning pattern during set-up.",
        "not_your_pawn": "The path does not start on one of your pawns.",
        "wrong_length": "The path does not have as many steps as the die shows.",
        "not_adjacent": "A step goes to a square that shares no edge with the one before.",
        "obstacle": "The path crosses an obstacle.",
        "revisits_square": "The path visits a square twice.",
    }
    endings = {
        "regrouped": "All six pawns were regrouped.",
        "turn_limit": "The turn limit was reached.",
    }
    components = RainboardComponents(
        files=tuple(FILES), ranks=tuple(RANKS), colors=COLORS, pawns_each=PAWNS_EACH, die_faces=6
    )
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
        match state.phase, move:
            case "move", MovePawn(path=path):
                return turns.move(state, seat, path, dice)
            case "teleport", Teleport(square=square):
                return turns.teleport(state, seat, square)
            case "obstacles", PlaceObstacle(square=square):
                return placing.place_obstacle(state, seat, square)
            case "pawns", PlacePawn(square=square):
                return placing.place_pawn(state, seat, square)
        raise Refusal("wrong_phase", f"It is time to {TASKS[state.phase]}.")

    def proceed(self, state: Position, dice: Dice, at: datetime) -> Sequence[Event]:
        if state.leader is None:
            return placing.roll_for_lead(range(state.seats), dice)
        if state.between_turns:
            return turns.begin_turn(state, dice)
        if state.random_setup and state.phase in ("obstacles", "pawns"):
            return placing.place_at_random(state, dice)
        return ()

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
        return choices(state, seat) if seat in self.waiting_for(state) else ()

    def view(self, state: Position, seat: int | None, texts: Texts) -> RainboardView:
        return RainboardView(
            phase=state.phase,
            turn=state.turn,
            die=state.die,
            obstacles=state.obstacles,
            pawns=state.pawns,
            displaced=state.displaced,
        )

    def narrate(self, event: Event, names: Sequence[str], options: RainboardOptions) -> str:
        return narrate(event, names)

    def miscounts(self, state: Position) -> Sequence[str]:
        pieces = Counter(square for squares in (state.obstacles, *state.pawns) for square in squares)
        found = [f"{count} pieces share {square}." for square, count in pieces.items() if count > 1]
        found += [f"A piece is off the board, on {square!r}." for square in pieces if square not in SQUARES]
        counts = {"obstacles": (len(state.obstacles), obstacles_for(state.seats))}
        for seat, squares in enumerate(state.pawns):
            counts[f"{COLORS[seat]} pawns"] = (len(squares) + (seat == state.displaced), PAWNS_EACH)
        for kind, (count, due) in counts.items():
            # Until the first turn, some pieces are still to be placed.
            if count > due or (count < due and state.turn > 0):
                found.append(f"There are {count} {kind}, not {due}.")
        return found
