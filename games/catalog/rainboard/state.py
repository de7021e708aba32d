"""A match's position."""

from typing import Literal

from msgspec import Struct

from games.catalog.rainboard.board import Pattern

Phase = Literal["obstacles", "pawns", "move", "teleport", "over"]


class Position(Struct, frozen=True, array_like=True):
    win: Pattern
    random_setup: bool
    max_turns: int
    phase: Phase
    # By seat.
    pawns: tuple[tuple[str, ...], ...]
    obstacles: tuple[str, ...] = ()
    # The winner of the roll-off.
    leader: int | None = None
    turn: int = 0
    # None between turns.
    die: int | None = None
    # The seat whose pawn is off the board, and the seat whose pawn this turn has put back.
    displaced: int | None = None
    teleported: int | None = None

    @property
    def seats(self) -> int:
        return len(self.pawns)

    @property
    def pawns_on_board(self) -> int:
        return sum(map(len, self.pawns))

    @property
    def to_play(self) -> int:
        """Whose turn it is or, between turns, was."""
        if self.phase == "obstacles":
            return self.after_leader(len(self.obstacles))
        if self.phase == "pawns":
            return self.after_leader(self.pawns_on_board)
        return self.after_leader(self.turn - 1)

    @property
    def between_turns(self) -> bool:
        return self.phase == "move" and self.die is None

    def after_leader(self, places: int) -> int:
        assert self.leader is not None
        return (self.leader + places) % self.seats

    def right_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def owners(self) -> dict[str, int]:
        """The seat whose pawn stands on each square that holds one."""
        return {square: seat for seat, squares in enumerate(self.pawns) for square in squares}
