"""What a move is worth at a glance: the turns that it saves, and the turns that it costs the leader."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.catalog.rainboard.board import BIT, Area, area_of
from games.catalog.rainboard.bots.distance import Ruler
from games.catalog.rainboard.options import RainboardOptions
from games.catalog.rainboard.rules.paths import Path, fall_back
from games.catalog.rainboard.view import RainboardView
from games.engine.game import Sight

RainboardSight = Sight[RainboardOptions, RainboardView]

# The mover must roll higher, which 15 of the 36 pairs of rolls do.
CHANCE_TO_PASS = 15 / 36
# In turns, like every other worth.
WORTH_OF_A_WIN = 10.0


class Landing(NamedTuple):
    """One way in which a move can end."""

    pawns: Area
    # The square of the opposing pawn that it displaces, or 0.
    taken: Area = 0


class Judge:
    """Weighs moves for one seat in one position."""

    def __init__(self, sight: RainboardSight, rounds_of_spite: int) -> None:
        """Two seats that always block never finish, so the wish to block fades over `rounds_of_spite`."""
        view, seats = sight.view, len(sight.view.pawns)
        self.ruler = Ruler(area_of(view.obstacles), sight.options.win)
        self.mine = area_of(view.pawns[sight.seat])
        rivals = [area_of(view.pawns[(sight.seat + step) % seats]) for step in range(1, seats)]
        self.leader = min(rivals, key=self.ruler.turns_left)
        self.spite = max(0.0, 1 - view.turn / (rounds_of_spite * seats))
        self._seat = sight.seat
        self._owners = {square: seat for seat, squares in enumerate(view.pawns) for square in squares}

    def progress(self, landing: Landing) -> float:
        turns = self.ruler.turns_left(landing.pawns)
        return -turns if turns else WORTH_OF_A_WIN

    def worth(self, landing: Landing) -> float:
        return self.progress(landing) + self.harm(self.leader, landing.taken)

    def harm(self, pawns: Area, taken: Area) -> float:
        """What it is worth to teleport the pawn on `taken`, if it is one of these."""
        if not pawns & taken:
            return 0.0
        return self.spite * (self.ruler.turns_after_exile(pawns, taken) - self.ruler.turns_left(pawns))

    def expected(self, path: Path, worth: Callable[[Landing], float]) -> float:
        return sum(chance * worth(landing) for chance, landing in self._landings(path))

    def _landings(self, path: Path) -> Iterator[tuple[float, Landing]]:
        staying, chance = self.mine ^ BIT[path[0]], 1.0
        for steps, square in enumerate(path[:-1]):
            if self._owners.get(square, self._seat) != self._seat:
                stopped = Landing(staying | BIT[fall_back(path[:steps], self._owners)])
                yield chance * (1 - CHANCE_TO_PASS), stopped
                chance *= CHANCE_TO_PASS
        last = BIT[path[-1]]
        if last & self.mine:
            yield chance, Landing(staying | BIT[fall_back(path, self._owners)])
        else:
            yield chance, Landing(staying | last, last if path[-1] in self._owners else 0)
