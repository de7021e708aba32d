"""Estimates how many turns a seat needs to win."""

from collections.abc import Iterator

from games.catalog.rainboard.board import BOARD, Area, Pattern, clear_runs, first_group, spread

# The cost in turns of each pawn outside the target area, and of each step between it and that area.
TURNS_PER_STRAY = 1.0
TURNS_PER_STEP = 0.2
# The smallest distance, in steps, to which a rival is assumed to teleport a pawn.
TELEPORT_STEPS = 9


def each_square(area: Area) -> Iterator[Area]:
    while area:
        yield (square := area & -area)
        area ^= square


class TurnEstimator:
    """Estimates the turns that pawns need to regroup on one board, ignoring opposing pawns."""

    def __init__(self, obstacles: Area, pattern: Pattern) -> None:
        self.clear = BOARD & ~obstacles
        self._runs = clear_runs(obstacles) if pattern == "line" else None
        self._cache: dict[Area, float] = {}

    def turns_left(self, pawns: Area) -> float:
        """The estimate for these pawns. With fewer than six, it covers only the pawns given."""
        turns = self._cache.get(pawns)
        if turns is None:
            turns = self._cache[pawns] = min(
                self._turns_to_gather(pawns, target) for target in self._targets(pawns)
            )
        return turns

    def turns_after_teleport(self, pawns: Area, teleported: Area) -> float:
        """The turns left once one of these pawns has been teleported far away."""
        return self.turns_left(pawns ^ teleported) + TURNS_PER_STRAY + TURNS_PER_STEP * TELEPORT_STEPS

    def _targets(self, pawns: Area) -> list[Area]:
        """The areas to gather in: the largest groups, or the clear runs that hold the most pawns."""
        targets = self._runs or list(_groups(pawns))
        held = [(target & pawns).bit_count() for target in targets]
        most = max(held)
        return [target for target, count in zip(targets, held, strict=True) if count == most]

    def _turns_to_gather(self, pawns: Area, target: Area) -> float:
        strays = pawns & ~target
        turns = TURNS_PER_STRAY * strays.bit_count()
        # A line is completed by filling its gaps, and a group by reaching any square next to it.
        reached = target & ~pawns or target
        while strays:
            turns += TURNS_PER_STEP * strays.bit_count()
            reached = spread(reached) & self.clear
            strays &= ~reached
        return turns


def _groups(pawns: Area) -> Iterator[Area]:
    while pawns:
        yield (group := first_group(pawns))
        pawns ^= group
