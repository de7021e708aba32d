"""Encodes a match's view and legal moves. For a game with one view, it reuses what a move has not changed."""

from collections.abc import Sequence
from functools import lru_cache
from threading import Lock

from api.http.operation import encode
from api.matches.rendering import Part
from api.matches.schemas.responses import LegalMove
from events import store
from games.engine.game import AnyGame, Choice, Texts
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.selectors import history

# The largest world takes about 2 MB, or about 7 MB if its cards are all emoji.
MAX_CACHED_MATCHES = 32
MAX_CACHED_CHOICES = 10_000


def view_part(game: AnyGame, now: AnyTable, table: AnyTable, seat: int | None, revision: int) -> Part:
    """`table` may be earlier than `now`, whose redactions apply to it. `revision` is that of the details."""
    if table.state is None:
        return Part(b"null")
    if game.has_one_view and table is now:
        return _shared_view(game, table.id, revision).at(table)
    texts = history.texts(game, now, game.texts_in_view(table.state))
    return Part(encode(game.view(table.state, seat, texts)))


class SharedView:
    """One match's view, rendered once for the mover's answer, all streams and the base of the next patch."""

    def __init__(self, game: AnyGame) -> None:
        self._game = game
        # The answer to a move and the streams ask at the same moment, on different threads.
        self._lock = Lock()
        # The last two, by head. A head covers the whole log, with its redactions.
        self._views: dict[str | None, Part] = {}
        self._texts: Texts = {}
        self._version, self._head = 0, ""

    def at(self, table: AnyTable) -> Part:
        with self._lock:
            if table.head not in self._views:
                self._texts = self._read_texts(table)
                self._version, self._head = table.version, str(table.head)
                view = Part(encode(self._game.view(table.state, None, self._texts)))
                self._views = dict([*self._views.items()][-1:]) | {table.head: view}
            return self._views[table.head]

    def _read_texts(self, table: AnyTable) -> Texts:
        wanted = set(self._game.texts_in_view(table.state)) - table.redacted
        entries = store.pick(table.id, {self._version} | (wanted - self._texts.keys())) if self._texts else []
        # After a backup is restored, the same version may hold other words.
        if not any(entry.hash == self._head for entry in entries):
            return history.texts(self._game, table, wanted)
        known = {**self._texts, **open_texts(self._game, table, entries)}
        return {version: known[version] for version in wanted & known.keys()}


@lru_cache(MAX_CACHED_MATCHES)
def _shared_view(game: AnyGame, match: str, revision: int) -> SharedView:
    """A postponed redaction deletes words with no new event, but raises the revision."""
    return SharedView(game)


def legal_move(choice: Choice, names: Sequence[str]) -> LegalMove:
    return LegalMove(
        move=choice.move, label=choice.label_with(names), cost=choice.cost, preview=choice.preview
    )


def legal_moves_part(game: AnyGame, choices: Sequence[Choice], names: Sequence[str]) -> Part:
    if not game.has_one_view:
        return Part(encode([legal_move(choice, names) for choice in choices]))
    return Part(b"[%b]" % b",".join(_choices.encode(choices, names)))


class EncodedChoices:
    """Finds a choice by identity, since a game may offer the same objects to many seats, move after move."""

    def __init__(self) -> None:
        self._lock = Lock()
        self._by_id: dict[int, bytes] = {}
        # While a choice is held, no other object can get its id.
        self._held: list[Choice] = []

    def encode(self, choices: Sequence[Choice], names: Sequence[str]) -> list[bytes]:
        found = map(self._by_id.get, map(id, choices))
        return [encoded or self._add(choice, names) for choice, encoded in zip(choices, found, strict=True)]

    def _add(self, choice: Choice, names: Sequence[str]) -> bytes:
        encoded = encode(legal_move(choice, names))
        # A label that names a seat depends on the match.
        if not choice.seats:
            with self._lock:
                if len(self._held) >= MAX_CACHED_CHOICES:
                    self._by_id.clear()
                    self._held.clear()
                self._held.append(choice)
                self._by_id[id(choice)] = encoded
        return encoded


_choices = EncodedChoices()
