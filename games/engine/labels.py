"""Labels for the people and bots of one match, so that a reader can tell them apart."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import chain, count

from games.engine.table import AnyTable, Seat
from games.engine.text import folded, isolated, shows_something

ERASED_NAME = "A former player"
INVISIBLE_NAME = "An unnamed player"

# This much of an id is usually enough to tell apart two players with the same name.
ID_CHARACTERS = 4


class Labels:
    """Distinct labels, each of which is safe to put inside other text.

    The labels of the seats depend on the seats alone, so every answer about a match agrees on them. The
    first seat keeps its name, and later namesakes get a number: "Ada (2)". A namesake without a seat gets
    the end of their id, which is the same on every page of events: "Ada (#3f2a)".
    """

    def __init__(self, table: AnyTable, players: Mapping[str, str]) -> None:
        """`players` gives names by id. An erased player is missing from it."""
        self._table, self._players = table, players
        names = [self._seat_name(number, seat) for number, seat in enumerate(table.seats)]
        self._taken = set(map(folded, names))
        self.seats = list(map(isolated, names)) if len(self._taken) == len(names) else self._numbered(names)
        self._unseated: dict[str, str] = {}

    def of(self, player: str) -> str:
        if (seat := self._table.seat_for(player)) is not None:
            return self.seats[seat]
        if player not in self._unseated:
            self._unseated[player] = self._unseated_label(player)
        return self._unseated[player]

    def _name(self, player: str) -> str:
        name = self._players.get(player, ERASED_NAME)
        return name if name.isascii() or shows_something(name) else INVISIBLE_NAME

    def _seat_name(self, number: int, seat: Seat) -> str:
        if seat.player:
            return self._name(seat.player)
        return f"{'Seat' if seat.kind == 'human' else seat.kind.capitalize()} {number + 1}"

    def _numbered(self, names: list[str]) -> list[str]:
        """A bot keeps its name, even if a person in an earlier seat has chosen it."""
        seats = list(zip(self._table.seats, names, strict=True))
        used = {folded(name) for seat, name in seats if not seat.player}
        labels = []
        for seat, name in seats:
            is_repeated = seat.player and folded(name) in used
            labels.append(self._with_suffix(name, map(str, count(2))) if is_repeated else isolated(name))
            used.add(folded(name))
        return labels

    def _unseated_label(self, player: str) -> str:
        name = self._name(player)
        # Erased players can't be counted, so each is treated as having a namesake.
        if player in self._players and folded(name) not in self._taken and self._counts[folded(name)] == 1:
            self._taken.add(folded(name))
            return isolated(name)
        short = f"#{player[-ID_CHARACTERS:]}"
        return self._with_suffix(name, chain([short], (f"{short}-{number}" for number in count(2))))

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(folded(self._name(player)) for player in self._players)

    def _with_suffix(self, name: str, suffixes: Iterable[str]) -> str:
        """Takes the first suffix that gives a new label."""
        suffix = next(each for each in suffixes if folded(f"{name} ({each})") not in self._taken)
        self._taken.add(folded(f"{name} ({suffix})"))
        return f"{isolated(name)} ({suffix})"
