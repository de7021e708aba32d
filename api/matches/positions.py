"""Encodes the view and the legal moves of a position, and keeps them for games that have one view."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

from api.http.operation import encode
from api.matches.rendering import Part
from api.matches.schemas.responses import LegalMove
from games.engine.game import AnyGame, Choice
from games.engine.table import AnyTable
from games.selectors import history

# A large world's position takes about a megabyte.
MAX_KEPT_POSITIONS = 32


def legal_move(choice: Choice, names: Sequence[str]) -> LegalMove:
    return LegalMove(
        move=choice.move, label=choice.label_with(names), cost=choice.cost, preview=choice.preview
    )


def render_view(game: AnyGame, now: AnyTable, table: AnyTable, seat: int | None) -> Part:
    """`table` may be an earlier one than `now`. Redactions apply to earlier versions too."""
    if table.state is None:
        return Part(b"null")
    texts = history.texts(game, now, game.texts_in_view(table.state))
    return Part(encode(game.view(table.state, seat, texts)))


class Position:
    """The present position of a match."""

    def view(self, game: AnyGame, table: AnyTable, seat: int | None) -> Part:
        return render_view(game, table, table, seat)

    def legal_moves(self, game: AnyGame, table: AnyTable, seat: int, names: Sequence[str]) -> Part:
        return Part(encode([legal_move(choice, names) for choice in game.legal_moves(table.state, seat)]))


class SharedPosition(Position):
    """Renders each thing once for the mover's answer, all streams and the base of the next move's patch."""

    def __init__(self) -> None:
        # The answer to a move and the streams ask at the same moment, on different threads.
        self._lock = Lock()
        self._view: Part | None = None
        self._choices: dict[int, Sequence[Choice]] = {}
        # By the `id` of a choice in `_choices`. A game may offer the same object to many seats.
        self._encoded: dict[int, bytes] = {}

    def view(self, game: AnyGame, table: AnyTable, seat: int | None) -> Part:
        with self._lock:
            self._view = self._view or super().view(game, table, None)
            return self._view

    def legal_moves(self, game: AnyGame, table: AnyTable, seat: int, names: Sequence[str]) -> Part:
        with self._lock:
            if seat not in self._choices:
                self._choices[seat] = game.legal_moves(table.state, seat)
            find = self._encoded.get
            moves = [find(id(choice)) or self._encode(choice, names) for choice in self._choices[seat]]
        return Part(b"[%b]" % b",".join(moves))

    def _encode(self, choice: Choice, names: Sequence[str]) -> bytes:
        encoded = encode(legal_move(choice, names))
        # A player can be renamed while the position stays the same.
        if not choice.seats:
            self._encoded[id(choice)] = encoded
        return encoded


def position_of(game: AnyGame, table: AnyTable) -> Position:
    return _shared_position(game, table.head) if game.has_one_view else Position()


@lru_cache(MAX_KEPT_POSITIONS)
def _shared_position(game: AnyGame, head: str | None) -> SharedPosition:
    """The head is a hash of the whole log, with its redactions, so what is kept never goes out of date."""
    return SharedPosition()
