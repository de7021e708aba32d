"""The state of a match."""

from typing import Literal

from msgspec import Struct

from games.catalog.rainboard.board import PAWNS_EACH, Pattern

Phase = Literal["obstacles", "pawns", "move", "teleport", "over"]


class Position(Struct, frozen=True, array_like=True):
    win: Pattern
    random_setup: bool
    max_turns: int
    phase: Phase
    # By seat.
    pawns: tuple[tuple[str, ...], ...]
    obstacles: tuple[str, ...] = ()
    # The seat that won the opening roll.
    leader: int | None = None
    turn: int = 0
    # None between turns.
    die: int | None = None
    # The seat whose pawn is off the board, and the seat whose pawn was teleported in this turn.
    displaced: int | None = None
    teleported: int | None = None
    # The remaining fields keep their defaults under rules 1.
    # The seats that have left, in the order of leaving.
    left: tuple[int, ...] = ()
    # How far the order of play has moved ahead in this phase, by skipping those seats.
    skipped: int = 0
    # The square that the displaced pawn stood on.
    displaced_from: str | None = None

    @property
    def seats(self) -> int:
        return len(self.pawns)

    @property
    def has_all_pawns(self) -> bool:
        return sum(map(len, self.pawns)) == PAWNS_EACH * (self.seats - len(self.left))

    @property
    def to_play(self) -> int:
        """The seat whose turn it is. Between turns, the seat that played last."""
        if self.phase == "obstacles":
            return self.first_in_play(self.after_leader(len(self.obstacles) + self.skipped))
        if self.phase == "pawns":
            # Each seat places for the next one. The first whose neighbor has the fewest pawns is to play.
            order = (self.after_leader(offset) for offset in range(self.seats))
            owner = min(map(self.right_of, order), key=lambda seat: len(self.pawns[seat]))
            return self.first_in_play(owner - 1, step=-1)
        return self.after_leader(self.turn - 1 + self.skipped)

    @property
    def between_turns(self) -> bool:
        return self.phase == "move" and self.die is None

    def after_leader(self, offset: int) -> int:
        assert self.leader is not None
        return (self.leader + offset) % len(self.pawns)

    def right_of(self, seat: int) -> int:
        return self.first_in_play(seat + 1)

    def first_in_play(self, seat: int, step: int = 1) -> int:
        """This seat or, if it has left, the nearest in the direction of `step` that has not."""
        seats = len(self.pawns)
        while seat % seats in self.left:
            seat += step
        return seat % seats

    def owners(self) -> dict[str, int]:
        """Maps each square that holds a pawn to the pawn's seat."""
        return {square: seat for seat, squares in enumerate(self.pawns) for square in squares}
