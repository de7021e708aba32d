"""The set-up: the roll for the lead, the obstacles and the pawns."""

from collections.abc import Sequence

from games.catalog.rainboard.board import BIT, BOARD, SQUARES, area_of, clear_runs, is_joined, is_regrouped
from games.catalog.rainboard.events import ObstaclePlaced, OpeningRoll, PawnPlaced, RolledForLead
from games.catalog.rainboard.state import Position
from games.engine.dice import Dice
from games.engine.shapes import Event, Refusal


def roll_for_lead(seats: Sequence[int], dice: Dice) -> list[Event]:
    events: list[Event] = []
    while len(seats) > 1:
        rolls = tuple(OpeningRoll(seat=seat, roll=dice.roll()) for seat in seats)
        highest = max(each.roll for each in rolls)
        seats = [each.seat for each in rolls if each.roll == highest]
        events.append(RolledForLead(rolls=rolls, leader=seats[0] if len(seats) == 1 else None))
    return events


def place_obstacle(position: Position, seat: int, square: str) -> list[Event]:
    require_empty(position, square)
    if _cuts_the_board(position, square):
        detail = f"An obstacle on {square} would cut some squares off from the rest."
        raise Refusal("walls_off", detail, square=square, blocks="squares")
    if _blocks_the_last_line(position, square):
        detail = f"An obstacle on {square} would leave no room for a line of six."
        raise Refusal("walls_off", detail, square=square, blocks="line")
    return [ObstaclePlaced(seat=seat, square=square)]


def place_pawn(position: Position, seat: int, square: str) -> list[Event]:
    require_empty(position, square)
    owner = position.right_of(seat)
    if _would_win(position, owner, square):
        detail = f"A pawn on {square} would win the match before it has begun."
        raise Refusal("would_win", detail, square=square, owner=owner)
    return [PawnPlaced(seat=seat, square=square, owner=owner)]


def place_at_random(position: Position, dice: Dice) -> list[Event]:
    if position.phase == "obstacles":
        return [ObstaclePlaced(square=dice.pick(obstacle_squares(position)))]
    return [PawnPlaced(square=dice.pick(pawn_squares(position)), owner=position.right_of(position.to_play))]


def obstacle_squares(position: Position) -> list[str]:
    """The squares where an obstacle may be placed.

    There is always one: build a spanning tree of the free squares outward from a clear run. An obstacle on
    any of its leaves is legal.
    """
    return [
        square
        for square in empty_squares(position)
        if not _cuts_the_board(position, square) and not _blocks_the_last_line(position, square)
    ]


def pawn_squares(position: Position) -> list[str]:
    """The squares where a pawn may be placed.

    There is always one: at least 29 squares are free, and five pawns have at most 20 neighbors.
    """
    owner = position.right_of(position.to_play)
    return [square for square in empty_squares(position) if not _would_win(position, owner, square)]


def empty_squares(position: Position) -> list[str]:
    taken = {*position.obstacles, *position.owners()}
    return [square for square in SQUARES if square not in taken]


def require_empty(position: Position, square: str) -> None:
    if square in position.obstacles:
        raise Refusal("square_taken", f"There is an obstacle on {square}.", square=square, owner=None)
    if (owner := position.owners().get(square)) is not None:
        raise Refusal("square_taken", f"There is a pawn on {square}.", square=square, owner=owner)


def _cuts_the_board(position: Position, square: str) -> bool:
    return not is_joined(BOARD & ~area_of(position.obstacles) & ~BIT[square])


def _blocks_the_last_line(position: Position, square: str) -> bool:
    return position.win == "line" and not clear_runs(area_of(position.obstacles) | BIT[square])


def _would_win(position: Position, owner: int, square: str) -> bool:
    return is_regrouped(area_of(position.pawns[owner]) | BIT[square], position.win)
