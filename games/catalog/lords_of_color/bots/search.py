"""A greedy search: simulates steps, and takes the best-scoring candidate at each."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.catalog.lords_of_color.bots.candidates import UNBLOCKING_SPACE, Candidate, Candidates
from games.catalog.lords_of_color.bots.evaluation import Evaluator, LordPosition, Position
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Challenge
from games.catalog.lords_of_color.components.colors import Color, Space
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import Step

# The value of delaying the leading rival by one round, relative to gaining one round.
BLOCKING_WEIGHT = 0.5
# How long a disk on its next card delays an automaton.
ROUNDS_PER_BLOCKED_CARD = 0.6
# A win scores better than any unfinished position. The gap is small, so that a slight chance of winning now
# does not outweigh everything else.
WON, NEARLY_WON = -1.5, -1.0


class Line(NamedTuple):
    """A candidate, and the position after all the steps that it triggers."""

    candidate: Candidate
    end: Position
    distance: float


class Search:
    """One lord's search from the current position. It minimizes the distance: the rounds left to win."""

    def __init__(
        self,
        kit: Kit,
        challenges: tuple[Challenge, ...],
        me: LordPosition,
        rivals: tuple[LordPosition, ...],
        threats: tuple[Color, ...],
    ) -> None:
        """`threats` are the next cards of the automata that are worth blocking."""
        self.kit, self.now, self._evaluator = kit, me.position, Evaluator(kit, me.lord, challenges)
        self._rivals = [(Evaluator(kit, rival.lord, CHALLENGES), rival.position) for rival in rivals]
        self._threats = threats
        targets = (UNBLOCKING_SPACE, *(CHALLENGES if rivals else ()), *threats)
        self._candidates = Candidates(self._evaluator, targets)
        self._distances: dict[Position, float] = {}
        self._rival_distances: dict[tuple[Space, ...], float] = {}
        self._best: dict[tuple[Step, Position], Line | None] = {}

    def distance(self, at: Position) -> float:
        if at.won:
            return WON
        if (found := self._distances.get(at)) is None:
            rival_delay = self._rival_distance(at.disks) - self._rival_distance(self.now.disks)
            found = self._distances[at] = max(
                NEARLY_WON, self._evaluator.rounds_left(at) - BLOCKING_WEIGHT * rival_delay
            )
        return found

    def _rival_distance(self, disks: tuple[Space, ...]) -> float:
        """The rounds that the leading rival would need to win, with the disks on these spaces."""
        if disks not in self._rival_distances:
            rivals = (evaluator.rounds_left(at._replace(disks=disks)) for evaluator, at in self._rivals)
            blocked = sum(color in disks for color in self._threats)
            self._rival_distances[disks] = min(rivals, default=0) + ROUNDS_PER_BLOCKED_CARD * blocked
        return self._rival_distances[disks]

    def lines(self, step: Step, at: Position) -> list[Line]:
        """Every way to use a step once."""
        lines = []
        for candidate in self._candidates.of(step, at):
            end = self.after(candidate.then, candidate.after)
            # Skip an ability that changes nothing, because the rules may refuse it.
            if not (candidate.ability and end == at):
                lines.append(Line(candidate, end, self.distance(end)))
        return lines

    def after(self, steps: Iterable[Step], at: Position) -> Position:
        for step in steps:
            effect = self.kit.power(step).does
            at = self.after_uses(
                step, effect.count if effect.kind in ("activate", "use_abilities") else 1, at
            )
        return at

    def after_uses(self, step: Step, uses: int, at: Position) -> Position:
        for _ in range(uses):
            if at.won or (line := self._best_line(step, at)) is None:
                break
            step, at = after_use(step, line.candidate), line.end
        return at

    def _best_line(self, step: Step, at: Position) -> Line | None:
        """The best line, or None if passing is at least as good."""
        if (step, at) not in self._best:
            best = min(self.lines(step, at), key=lambda line: line.distance, default=None)
            is_forced = best is not None and best.candidate.move is None
            self._best[step, at] = best if is_forced or (best and best.distance < self.distance(at)) else None
        return self._best[step, at]


# The inputs are the same for the four bids of a round, so those bids share one Search and its caches.
cached_search = lru_cache(maxsize=8)(Search)


def after_use(step: Step, candidate: Candidate) -> Step:
    return (
        replace(step, abilities_used=(*step.abilities_used, candidate.ability)) if candidate.ability else step
    )
