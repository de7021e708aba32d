"""The state of a match."""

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
    # The seat that won the opening roll.
    leader: int | None = None
    turn: int = 0
    # None between turns.
    die: int | None = None
    # The seat whose pawn is off the board, and the seat whose pawn was teleported in this turn.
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
        """The seat whose turn it is. Between turns, the seat that played last."""
        if self.phase == "obstacles":
            return self.after_leader(len(self.obstacles))
        if self.phase == "pawns":
            return self.after_leader(self.pawns_on_board)
        return self.after_leader(self.turn - 1)

    @property
    def between_turns(self) -> bool:
        return self.phase == "move" and self.die is None

    def after_leader(self, offset: int) -> int:
        assert self.leader is not None
        return (self.leader + offset) % self.seats

    def right_of(self, seat: int) -> int:
        return (seat + 1) % self.seats

    def owners(self) -> dict[str, int]:
        """Maps each square that holds a pawn to the pawn's seat."""
        return {square: seat for seat, squares in enumerate(self.pawns) for square in squares}
