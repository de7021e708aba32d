"""Scores a move without search: the turns that it saves the bot, plus those it costs the leading rival."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from games.catalog.rainboard.board import BIT, Area, area_of
from games.catalog.rainboard.bots.distance import TurnEstimator
from games.catalog.rainboard.options import RainboardOptions
from games.catalog.rainboard.rules.paths import Path, fall_back
from games.catalog.rainboard.view import RainboardView
from games.engine.game import Sight

RainboardSight = Sight[RainboardOptions, RainboardView]

# The mover must roll higher, which 15 of the 36 pairs of rolls do.
CHANCE_TO_PASS = 15 / 36
# Scores are measured in turns.
WIN_SCORE = 10.0


def rivals_of(sight: RainboardSight) -> list[int]:
    """The other seats that are still in play, starting with the next."""
    seats = len(sight.view.pawns)
    others = ((sight.seat + step) % seats for step in range(1, seats))
    return [seat for seat in others if seat not in sight.view.left]


class Landing(NamedTuple):
    """One possible result of a move."""

    pawns: Area
    # The square of the opposing pawn that it displaces, or 0.
    taken: Area = 0


class Evaluator:
    """Scores moves for one seat in one position."""

    def __init__(self, sight: RainboardSight, blocking_rounds: int) -> None:
        """The weight of blocking falls to zero over `blocking_rounds`.

        Otherwise two bots that always block each other would never finish.
        """
        view, rivals = sight.view, rivals_of(sight)
        self.estimator = TurnEstimator(area_of(view.obstacles), sight.options.win)
        self.mine = area_of(view.pawns[sight.seat])
        areas = (area_of(view.pawns[rival]) for rival in rivals)
        self.leading_rival = min(areas, key=self.estimator.turns_left)
        self.blocking_weight = max(0.0, 1 - view.turn / (blocking_rounds * (len(rivals) + 1)))
        self._seat = sight.seat
        self._owners = {square: seat for seat, squares in enumerate(view.pawns) for square in squares}

    def progress(self, landing: Landing) -> float:
        turns = self.estimator.turns_left(landing.pawns)
        return -turns if turns else WIN_SCORE

    def score(self, landing: Landing) -> float:
        return self.progress(landing) + self.blocking_score(self.leading_rival, landing.taken)

    def blocking_score(self, pawns: Area, taken: Area) -> float:
        """The score for teleporting the pawn on `taken`. It is 0 unless that pawn is one of `pawns`."""
        if not pawns & taken:
            return 0.0
        return self.blocking_weight * (
            self.estimator.turns_after_teleport(pawns, taken) - self.estimator.turns_left(pawns)
        )

    def expected(self, path: Path, score: Callable[[Landing], float]) -> float:
        return sum(chance * score(landing) for chance, landing in self._landings(path))

    def _landings(self, path: Path) -> Iterator[tuple[float, Landing]]:
        unmoved, chance = self.mine ^ BIT[path[0]], 1.0
        for steps, square in enumerate(path[:-1]):
            if self._owners.get(square, self._seat) != self._seat:
                stopped = Landing(unmoved | BIT[fall_back(path[:steps], self._owners)])
                yield chance * (1 - CHANCE_TO_PASS), stopped
                chance *= CHANCE_TO_PASS
        last = BIT[path[-1]]
        if last & self.mine:
            yield chance, Landing(unmoved | BIT[fall_back(path, self._owners)])
        else:
            yield chance, Landing(unmoved | last, last if path[-1] in self._owners else 0)
