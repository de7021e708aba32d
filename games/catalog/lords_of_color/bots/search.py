"""Plays steps ahead in the mind, taking at each the option that looks best."""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from games.catalog.lords_of_color.bots.candidates import NOWHERE, Option, Options
from games.catalog.lords_of_color.bots.evaluation import Judge, Position, Standing
from games.catalog.lords_of_color.bots.recipes import CHALLENGES, Challenge
from games.catalog.lords_of_color.components.colors import Space
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import Step

# How much a round lost to the leading rival is worth, against one gained for oneself.
SPITE = 0.5
# Below any position still in play, yet not so far that a slim chance to win now outweighs all else.
WON, NEARLY_WON = -1.5, -1.0


class Line(NamedTuple):
    """An option, and the position once all that it sets off is resolved."""

    option: Option
    end: Position
    distance: float


class Foresight:
    """One lord's thoughts while the table stands as it does. A lower distance is better."""

    def __init__(
        self, kit: Kit, challenges: tuple[Challenge, ...], me: Standing, rivals: tuple[Standing, ...]
    ) -> None:
        self.kit, self.now, self._judge = kit, me.position, Judge(kit, me.lord, challenges)
        self._rivals = [(Judge(kit, rival.lord, CHALLENGES), rival.position) for rival in rivals]
        self._options = Options(self._judge, (NOWHERE, *CHALLENGES) if self._rivals else (NOWHERE,))
        self._distances: dict[Position, float] = {}
        self._leads: dict[tuple[Space, ...], float] = {}
        self._best: dict[tuple[Step, Position], Line | None] = {}

    def distance(self, at: Position) -> float:
        if at.won:
            return WON
        if (found := self._distances.get(at)) is None:
            hindrance = self._lead(at.disks) - self._lead(self.now.disks)
            found = self._distances[at] = max(NEARLY_WON, self._judge.rounds_left(at) - SPITE * hindrance)
        return found

    def _lead(self, disks: tuple[Space, ...]) -> float:
        """How far the leading rival would be from winning with the disks there."""
        if disks not in self._leads:
            rivals = (judge.rounds_left(at._replace(disks=disks)) for judge, at in self._rivals)
            self._leads[disks] = min(rivals, default=0)
        return self._leads[disks]

    def lines(self, step: Step, at: Position) -> list[Line]:
        """One use of a step, each way."""
        lines = []
        for option in self._options.of(step, at):
            end = self.after(option.then, option.after)
            # An ability that changes nothing may be one that the rules refuse.
            if not (option.ability and end == at):
                lines.append(Line(option, end, self.distance(end)))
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
            step, at = spent(step, line.option), line.end
        return at

    def _best_line(self, step: Step, at: Position) -> Line | None:
        """None where passing is as good."""
        if (step, at) not in self._best:
            best = min(self.lines(step, at), key=lambda line: line.distance, default=None)
            is_forced = best is not None and best.option.move is None
            self._best[step, at] = best if is_forced or (best and best.distance < self.distance(at)) else None
        return self._best[step, at]


# Nothing that it considers changes between the four bids of a round, so they share one's findings.
foresight_for = lru_cache(maxsize=8)(Foresight)


def spent(step: Step, option: Option) -> Step:
    return replace(step, abilities_used=(*step.abilities_used, option.ability)) if option.ability else step
