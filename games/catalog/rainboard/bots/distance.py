"""How far a seat's pawns are from winning."""

from collections.abc import Iterator

from games.catalog.rainboard.board import BOARD, Area, Pattern, clear_runs, first_group, spread

# In turns: what it takes to bring a stray pawn home, and what each step between it and home adds.
TURNS_A_STRAY = 1.0
TURNS_A_STEP = 0.2
# The least that counts as far enough to teleport a pawn to.
EXILE_STEPS = 9


def each_square(area: Area) -> Iterator[Area]:
    while area:
        yield (square := area & -area)
        area ^= square


class Ruler:
    """Estimates the turns that pawns need to regroup on one board, if nobody gets in their way."""

    def __init__(self, obstacles: Area, pattern: Pattern) -> None:
        self.clear = BOARD & ~obstacles
        self._runs = clear_runs(obstacles) if pattern == "line" else None
        self._known: dict[Area, float] = {}

    def turns_left(self, pawns: Area) -> float:
        """For fewer than six pawns, the turns that those need."""
        turns = self._known.get(pawns)
        if turns is None:
            turns = self._known[pawns] = min(self._fetch(pawns, home) for home in self._homes(pawns))
        return turns

    def turns_after_exile(self, pawns: Area, exiled: Area) -> float:
        """The turns left once one of these pawns has been teleported far away."""
        return self.turns_left(pawns ^ exiled) + TURNS_A_STRAY + TURNS_A_STEP * EXILE_STEPS

    def _homes(self, pawns: Area) -> list[Area]:
        """Where they might gather: their largest groups, or the clear runs that hold most of them."""
        homes = self._runs or list(_groups(pawns))
        held = [(home & pawns).bit_count() for home in homes]
        most = max(held)
        return [home for home, count in zip(homes, held, strict=True) if count == most]

    def _fetch(self, pawns: Area, home: Area) -> float:
        strays = pawns & ~home
        turns = TURNS_A_STRAY * strays.bit_count()
        # A line is finished in its gaps, and a group anywhere along its edge.
        reached = home & ~pawns or home
        while strays:
            turns += TURNS_A_STEP * strays.bit_count()
            reached = spread(reached) & self.clear
            strays &= ~reached
        return turns


def _groups(pawns: Area) -> Iterator[Area]:
    while pawns:
        yield (group := first_group(pawns))
        pawns ^= group
