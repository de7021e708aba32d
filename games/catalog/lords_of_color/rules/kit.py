"""Lookup tables over a set of components, so that the rules need not search it."""

from itertools import product

from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color
from games.catalog.lords_of_color.components.pigments import Amounts, minus, pile, plus, reduced, times
from games.catalog.lords_of_color.components.shapes import LordsComponents, LordsPower
from games.catalog.lords_of_color.state import Lord, Step


class Kit:
    def __init__(self, components: LordsComponents) -> None:
        self.components = components
        self.boards = {board.lord: board for board in components.lords}
        self.cards = {card.color: card for card in components.colors}
        self.full_deck = tuple(card.color for card in components.colors for _ in range(card.copies))
        by_composition = {card.composition.amounts: card.color for card in components.colors}
        # The color that each ordered pair makes. Pairs that make none are left out.
        self.mixes = {
            (a.color, b.color): result
            for a, b in product(components.colors, repeat=2)
            if (result := by_composition.get(plus(a.composition.amounts, b.composition.amounts)))
        }
        self._discounts: dict[Color, list[tuple[Color, Amounts]]] = {color: [] for color in self.cards}
        for card in components.colors:
            if isinstance(effect := card.effect.does, fx.DiscountEffect):
                for color in effect.colors:
                    self._discounts[color].append((card.color, effect.pigments.amounts))

    def deck(self, active: tuple[Color, ...]) -> list[Color]:
        """The inactive cards, with repeats, in the order of the components."""
        deck = list(self.full_deck)
        for color in active:
            deck.remove(color)
        return deck

    def in_deck(self, color: Color, active: tuple[Color, ...]) -> bool:
        return active.count(color) < self.cards[color].copies

    def accepts(self, among: fx.ColorRange, color: Color) -> bool:
        return (not among.colors or color in among.colors) and among.rank in (None, self.cards[color].rank)

    def highest_rank(self, active: tuple[Color, ...]) -> int:
        return max((self.cards[color].rank for color in active), default=1)

    def discounts(self, color: Color, active: tuple[Color, ...]) -> list[tuple[Color, Amounts]]:
        """The active cards that make a color cheaper, and by how much. Each copy gives its discount."""
        return [
            (giver, times(discount, copies))
            for giver, discount in self._discounts[color]
            if (copies := active.count(giver))
        ]

    def activation_cost(self, color: Color, active: tuple[Color, ...]) -> Amounts:
        """The cost after discounts."""
        cost = self.cards[color].cost.amounts
        for _, discount in self.discounts(color, active):
            cost = reduced(cost, discount)
        return cost

    def conversions(self, lord: Lord, cost: Amounts) -> Amounts | None:
        """The pigments that a lord must gain by converting to pay `cost`. None if that is not enough."""
        missing = reduced(cost, lord.pigments)
        spare = pile(minus(lord.pigments, cost), self.boards[lord.name].pigment)
        return missing if spare >= sum(missing) * self.components.conversion_rate.value else None

    def combine_cost(self, tier: int, result: Color) -> int:
        return self.components.combine_costs[tier - 1].by_rank[self.cards[result].rank - 2]

    def power(self, step: Step) -> LordsPower:
        """The action tier, card effect or ability that a step resolves."""
        if step.color is None:
            return self.components.actions[step.action - 1].tiers[step.tier - 1]
        card = self.cards[step.color]
        return card.ability if step.part == "ability" else card.effect
