"""Recipes: the activations, combinations and payments that a lord still needs for a challenge."""

from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import Literal, NamedTuple

from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color, Space
from games.catalog.lords_of_color.components.pigments import NOTHING, Amounts, plus, times
from games.catalog.lords_of_color.rules.kit import Kit

# A challenge is named after the card that defines it.
Challenge = Literal["red", "green", "blue"]
CHALLENGES: tuple[Challenge, ...] = ("red", "green", "blue")

# The effort of each operation, in pigments. Used to compare ways to get a color.
ACTIVATION, COMBINATION, DISK_MOVE = 3, 8, 20
# A recipe assumes the middle tier of action 4.
LIKELY_TIER = 2


@dataclass
class Recipe:
    pigments: Amounts = NOTHING
    # Pigments of any colors, for combining.
    any_pigments: int = 0
    activations: int = 0
    combinations: int = 0
    keys: int = 0
    blocked: set[Color] = field(default_factory=set)


class Way(NamedTuple):
    """One way to get a color: by combining two ingredients, or by activating it if there are none."""

    color: Color
    ingredients: tuple[Color, ...]
    effort: int


@lru_cache(maxsize=4096)
def recipe(
    kit: Kit, own: int, challenge: Challenge, active: tuple[Color, ...], keys: int, disks: tuple[Space, ...]
) -> Recipe:
    """The recipe for the lord whose pigment has the index `own`. It plans the cheapest color first."""
    plan, spare = Recipe(), list(active)
    for colors, count in _required_colors(kit, challenge):
        held = [color for color in colors if color in spare][:count]
        for color in held:
            spare.remove(color)
        missing = [color for color in colors if color not in held]
        for _ in range(count - len(held)):
            way = _cheapest(_ways(kit, own), missing, spare, disks)
            missing.remove(way.color)
            _add_way(kit, plan, way, spare, disks)
    _add_keys(kit, plan, challenge, keys)
    if challenge in disks:
        plan.blocked.add(challenge)
    return plan


@cache
def _required_colors(kit: Kit, challenge: Challenge) -> list[tuple[tuple[Color, ...], int]]:
    """Groups of colors, and how many of each group must be active.

    The most expensive group comes first, so that it gets the cards that are already active.
    """
    card = kit.cards[challenge]
    if isinstance(union := card.ability.does, fx.UniteEffect):
        return [(union.colors, len(union.colors))]
    if isinstance(tribute := card.effect.does, fx.TributeEffect):
        most_expensive, *others = [
            (tuple(color for color in kit.cards if kit.cards[color].rank == rank), tribute.count)
            for rank in sorted(tribute.ranks, reverse=True)
        ]
        return [most_expensive, ((challenge,), 1), *others]
    return [((challenge,), 1)]


@cache
def _ways(kit: Kit, own: int) -> dict[Color, list[Way]]:
    """The ways to get each color. The first is always to activate it."""
    ways, rate = {}, kit.components.conversion_rate.value
    for color, card in kit.cards.items():
        price = sum(count if index == own else count * rate for index, count in enumerate(card.cost.amounts))
        ways[color] = [Way(color, (), price + ACTIVATION)]
    for (first, second), result in kit.mixes.items():
        # Combinations are too rare to use for rank II. A deck has one copy of each color above rank I, so the
        # ingredients must differ.
        if first < second and kit.cards[result].rank > 2:
            effort = kit.combine_cost(LIKELY_TIER, result) + COMBINATION
            ways[result].append(Way(result, (first, second), effort))
    return ways


def _cheapest(
    ways: dict[Color, list[Way]], colors: list[Color], spare: list[Color], disks: tuple[Space, ...]
) -> Way:
    def effort(way: Way) -> int:
        total = way.effort + DISK_MOVE * (way.color in disks)
        for part in way.ingredients:
            if part not in spare:
                total += ways[part][0].effort + DISK_MOVE * (part in disks)
        return total

    return min((way for color in colors for way in ways[color]), key=effort)


def _add_way(kit: Kit, plan: Recipe, way: Way, spare: list[Color], disks: tuple[Space, ...]) -> None:
    if way.ingredients:
        plan.combinations += 1
        plan.any_pigments += kit.combine_cost(LIKELY_TIER, way.color)
    if way.color in disks:
        plan.blocked.add(way.color)
    for color in way.ingredients or (way.color,):
        if color in spare:
            spare.remove(color)
            continue
        plan.activations += 1
        plan.pigments = plus(plan.pigments, kit.cards[color].cost.amounts)
        if color in disks:
            plan.blocked.add(color)


def _add_keys(kit: Kit, plan: Recipe, challenge: Challenge, keys: int) -> None:
    card = kit.cards[challenge]
    if isinstance(card.effect.does, fx.HoldKeysEffect) and isinstance(card.ability.does, fx.BuyKeyEffect):
        plan.keys = card.effect.does.count - keys
        plan.pigments = plus(plan.pigments, times(card.ability.does.price.amounts, plan.keys))
