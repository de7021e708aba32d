"""A turn: the roll, the move, Interference and Teleportation, and whether it has ended the match."""

from games.catalog.rainboard.board import area_of, is_regrouped
from games.catalog.rainboard.events import Interference, MoveSkipped, PawnMoved, PawnTeleported, RolledToMove
from games.catalog.rainboard.rules.paths import Path, can_move, fall_back, require_legal
from games.catalog.rainboard.rules.placing import require_empty
from games.catalog.rainboard.state import Position
from games.engine.dice import Dice
from games.engine.game import Outcome
from games.engine.shapes import Event


def begin_turn(position: Position, dice: Dice) -> list[Event]:
    seat, die = position.right_of(position.to_play), dice.roll()
    rolled = RolledToMove(seat=seat, turn=position.turn + 1, die=die)
    return [rolled] if can_move(position, seat, die) else [rolled, MoveSkipped(seat=seat)]


def move(position: Position, seat: int, path: Path, dice: Dice) -> list[Event]:
    require_legal(position, seat, path)
    owners = position.owners()
    events: list[Event] = []
    for steps, square in enumerate(path[:-1]):
        if (defender := owners.get(square, seat)) != seat:
            events.append(interference := _interfere(seat, defender, square, dice))
            if not interference.passed:
                rests = fall_back(path[:steps], owners)
                return [*events, PawnMoved(seat=seat, path=path, reached=square, rests=rests, displaced=None)]
    last = path[-1]
    if owners.get(last) == seat:
        rests, displaced = fall_back(path, owners), None
    else:
        rests, displaced = last, owners.get(last)
    return [*events, PawnMoved(seat=seat, path=path, reached=last, rests=rests, displaced=displaced)]


def _interfere(mover: int, defender: int, square: str, dice: Dice) -> Interference:
    mover_roll, defender_roll = dice.roll(), dice.roll()
    return Interference(
        seat=mover,
        square=square,
        defender=defender,
        mover_roll=mover_roll,
        defender_roll=defender_roll,
        passed=mover_roll > defender_roll,
    )


def teleport(position: Position, seat: int, square: str) -> list[Event]:
    assert position.displaced is not None
    require_empty(position, square)
    return [PawnTeleported(seat=seat, owner=position.displaced, square=square)]


def outcome(position: Position) -> Outcome | None:
    if not (position.between_turns or position.phase == "over"):
        return None
    for seat in (position.to_play, position.teleported):
        if seat is not None and is_regrouped(area_of(position.pawns[seat]), position.win):
            return Outcome((seat,), "regrouped")
    return Outcome((), "turn_limit") if position.turn >= position.max_turns else None
