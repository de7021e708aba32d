"""Estimates how many rounds a lord needs to win."""

from functools import lru_cache
from math import hypot
from typing import NamedTuple

from games.catalog.lords_of_color.bots.recipes import Challenge, Recipe, recipe
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color, LordColor, Space
from games.catalog.lords_of_color.components.pigments import PIGMENTS, Amounts, minus
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.view import LordsView

# Estimates for an average round.
ACTIVATIONS_PER_ROUND = 2.2
SHARE_OF_BEST_INCOME = 0.7
SHARE_OF_ABILITIES = 0.4
EXTRA_COMBINATIONS = 0.3
ROUNDS_PER_ABILITY = 0.7
# Added to the total, because the pigments for a key must be saved before the round that buys it.
ROUNDS_PER_KEY = 0.3
ROUNDS_PER_DISK = 1.2
# Spare pigments have a small value, because a lower tier than planned costs more.
ROUNDS_PER_SPARE_PIGMENT = 0.002


class Position(NamedTuple):
    """One lord's pieces, and the disks. Cards and disks are sorted, so that equal positions compare equal."""

    pigments: Amounts
    active: tuple[Color, ...]
    keys: int
    disks: tuple[Space, ...]
    won: bool = False


class LordPosition(NamedTuple):
    lord: LordColor
    position: Position


def lord_position(view: LordsView, seat: int) -> LordPosition:
    lord, disks = view.lords[seat], tuple(sorted(view.disks))
    return LordPosition(
        lord.lord, Position(lord.pigments.amounts, tuple(sorted(lord.active)), lord.keys, disks)
    )


class Pace(NamedTuple):
    """A recipe, and how fast a lord can complete it with its active cards."""

    recipe: Recipe
    income: float
    rounds_of_activating: float
    rounds_of_combining: float


class Evaluator:
    """Evaluates positions for one lord, by the nearest of the given challenges."""

    def __init__(self, kit: Kit, lord: LordColor, challenges: tuple[Challenge, ...]) -> None:
        self.kit, self.challenges = kit, challenges
        self.own = PIGMENTS.index(kit.boards[lord].pigment)
        self.rate = kit.components.conversion_rate.value

    def rounds_left(self, position: Position) -> float:
        pigments = position.pigments
        nearest = min([self._rounds(pace, pigments) for pace in self._paces(position)])
        return nearest - ROUNDS_PER_SPARE_PIGMENT * sum(pigments)

    def payment(self, position: Position, count: int) -> Amounts:
        """Choose `count` pigments to pay: first those that the recipe does not need, then the lord's own."""
        pace = min(self._paces(position), key=lambda pace: self._rounds(pace, position.pigments))
        left, needed = list(position.pigments), pace.recipe.pigments
        others = [index for index in range(len(PIGMENTS)) if index != self.own]
        floors = [(index, needed[index]) for index in others] + [(index, 0) for index in (self.own, *others)]
        for index, floor in floors:
            taken = min(count, max(0, left[index] - floor))
            left[index] -= taken
            count -= taken
        return minus(position.pigments, (left[0], left[1], left[2]))

    def _paces(self, position: Position) -> list[Pace]:
        return _paces(self.kit, self.own, self.challenges, position.active, position.keys, position.disks)

    def _rounds(self, pace: Pace, held: Amounts) -> float:
        """Earning, activating and combining happen in parallel, so the slowest of them counts most."""
        needed, any_pigments = pace.recipe.pigments, pace.recipe.any_pigments
        owed = needed[self.own] - held[self.own]
        for other in (self.own - 1, self.own - 2):
            short = needed[other] - held[other]
            if short > 0:
                owed += short * self.rate
            else:
                any_pigments += short
        earning = max(0, owed + max(0, any_pigments)) / pace.income
        in_parallel = hypot(earning, pace.rounds_of_activating, pace.rounds_of_combining)
        return in_parallel + ROUNDS_PER_KEY * pace.recipe.keys + ROUNDS_PER_DISK * len(pace.recipe.blocked)


@lru_cache(maxsize=2048)
def _paces(
    kit: Kit,
    own: int,
    challenges: tuple[Challenge, ...],
    active: tuple[Color, ...],
    keys: int,
    disks: tuple[Space, ...],
) -> list[Pace]:
    abilities = [kit.cards[color].ability.does for color in active if color not in disks]
    combinations = 1 + EXTRA_COMBINATIONS * any(ability.kind == "combine" for ability in abilities)
    paces = []
    for challenge in challenges:
        plan = recipe(kit, own, challenge, active, keys, disks)
        # Income is valued against the whole challenge. Against only the remaining part, progress would appear
        # to lower the income.
        income = _income(
            kit, own, recipe(kit, own, challenge, (), 0, ()), kit.highest_rank(active), abilities
        )
        combining = plan.combinations / combinations + max(1, plan.keys) * ROUNDS_PER_ABILITY
        paces.append(Pace(plan, income, plan.activations / ACTIVATIONS_PER_ROUND, combining))
    return paces


def _income(kit: Kit, own: int, plan: Recipe, rank: int, abilities: list[fx.Effect]) -> float:
    """The expected gain in one round, in units of the lord's own pigment."""
    rate = kit.components.conversion_rate.value
    worth = [1 if index == own else rate if need else 0.5 for index, need in enumerate(plan.pigments)]
    actions = 0.0
    for action in kit.components.actions:
        if (best := action.tiers[0].does).kind == "income":
            # Average with the top rank's income, because every recipe reaches that rank.
            count = (best.by_rank[rank - 1] + best.by_rank[-1]) / 2
            actions += count * (max(worth) if best.any_color else 1)
    gains = [0.0]
    for ability in abilities:
        if ability.kind == "gain":
            gains.append(
                sum(count * each for count, each in zip(ability.pigments.amounts, worth, strict=True))
            )
        elif ability.kind == "gain_any":
            gains.append(ability.count * max(worth))
    return SHARE_OF_BEST_INCOME * actions + SHARE_OF_ABILITIES * sum(sorted(gains)[-2:])
