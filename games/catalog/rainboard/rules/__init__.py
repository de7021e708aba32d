"""Decides which events happen, and lists the refusal codes."""

from collections.abc import Sequence

from games.catalog.rainboard.moves import MovePawn, PlaceObstacle, PlacePawn, Teleport
from games.catalog.rainboard.rules import placing, turns
from games.catalog.rainboard.state import Position
from games.engine.dice import Dice
from games.engine.shapes import Event, Move, Refusal

REFUSALS = {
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

_SQUARE = {"square": "The square that is refused."}
REFUSAL_FACTS = {
    "wrong_phase": {"phase": "The phase that the match is in."},
    "square_taken": _SQUARE | {"owner": "The seat of the pawn on it, or null for an obstacle."},
    "walls_off": _SQUARE | {"blocks": "`squares` if it cuts some off, or `line` if it blocks the last line."},
    "would_win": _SQUARE | {"owner": "The seat that would win."},
    "not_your_pawn": _SQUARE,
    "wrong_length": {
        "square": "The pawn's square.",
        "die": "How many steps the path must have.",
        "steps": "How many it has.",
        "reachable": "The last squares of the pawn's legal paths.",
        "obstructed": "The squares that only obstacles on the way keep out of `reachable`.",
    },
    "not_adjacent": _SQUARE | {"previous": "The square before it in the path."},
    "obstacle": _SQUARE,
    "revisits_square": _SQUARE,
}

ENDINGS = {
    "regrouped": "All six pawns were regrouped.",
    "turn_limit": "The turn limit was reached.",
}

EXPECTED_MOVE = {
    "obstacles": "place an obstacle",
    "pawns": "place a pawn",
    "move": "move a pawn",
    "teleport": "teleport the displaced pawn",
}


def decide(position: Position, seat: int, move: Move, dice: Dice) -> Sequence[Event]:
    match position.phase, move:
        case "move", MovePawn(path=path):
            return turns.move(position, seat, path, dice)
        case "teleport", Teleport(square=square):
            return turns.teleport(position, seat, square)
        case "obstacles", PlaceObstacle(square=square):
            return placing.place_obstacle(position, seat, square)
        case "pawns", PlacePawn(square=square):
            return placing.place_pawn(position, seat, square)
    raise Refusal("wrong_phase", f"You must {EXPECTED_MOVE[position.phase]} now.", phase=position.phase)


def proceed(position: Position, dice: Dice) -> Sequence[Event]:
    if position.leader is None:
        return placing.roll_for_lead(range(position.seats), dice)
    if position.between_turns:
        return turns.begin_turn(position, dice)
    if position.random_setup and position.phase in ("obstacles", "pawns"):
        return placing.place_at_random(position, dice)
    return ()
