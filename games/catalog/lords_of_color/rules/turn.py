"""The current step of a lord, and the choices that it allows."""

from collections.abc import Iterator
from itertools import combinations

from msgspec.structs import replace

from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color
from games.catalog.lords_of_color.components.pigments import Amounts, covers
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.state import LordsState, Step


class Turn:
    def __init__(self, kit: Kit, state: LordsState, step: Step) -> None:
        self.kit, self.state, self.step = kit, state, step
        self.seat = step.seat
        self.lord = state.lords[step.seat]
        self.own_pigment = kit.boards[self.lord.name].pigment
        self.effect: fx.Effect = kit.power(step).does

    @property
    def is_optional(self) -> bool:
        if isinstance(self.effect, fx.SwapEffect):
            return self.effect.optional
        return not isinstance(self.effect, fx.IncomeEffect | fx.GainAnyEffect)

    def with_ability(self, color: Color) -> "Turn":
        """The turn that using this color's ability would lead to."""
        return Turn(self.kit, self.state, replace(self.step, color=color, part="ability"))

    def active_colors(self) -> list[Color]:
        """The active colors without repeats, in the order of the components."""
        return [color for color in self.kit.cards if color in self.lord.active]

    def gain_count(self, effect: fx.IncomeEffect | fx.GainAnyEffect) -> int:
        if isinstance(effect, fx.GainAnyEffect):
            return effect.count
        return effect.by_rank[self.kit.highest_rank(self.lord.active) - 1]

    def can_pay(self, cost: Amounts) -> bool:
        return covers(self.lord.pigments, cost)

    def can_pay_by_converting(self, cost: Amounts) -> bool:
        """Whether the lord can pay, either now or after converting its own pigment."""
        return self.kit.conversions(self.lord, cost) is not None

    def can_activate(self, color: Color) -> bool:
        return color not in self.state.disks and self.kit.in_deck(color, self.lord.active)

    def cost(self, effect: fx.ActivateEffect, color: Color) -> Amounts:
        return effect.price.amounts if effect.price else self.kit.activation_cost(color, self.lord.active)

    def activations(self, effect: fx.ActivateEffect) -> Iterator[tuple[Color, Amounts]]:
        """Each color that the effect allows, with its cost, even if the lord can't pay it."""
        for color in self.kit.cards:
            if self.can_activate(color) and self.kit.accepts(effect.among, color):
                yield color, self.cost(effect, color)

    def pairs(self) -> Iterator[tuple[Color, Color]]:
        """Each pair of active cards that adds up to a color."""
        cards = [color for color in self.kit.cards for _ in range(self.lord.active.count(color))]
        return (pair for pair in dict.fromkeys(combinations(cards, 2)) if pair in self.kit.mixes)

    def mixes(self, effect: fx.CombineEffect) -> Iterator[tuple[Color, Color, Color]]:
        """Each affordable pair of ingredients, with its result."""
        held = sum(self.lord.pigments)
        for first, second in self.pairs():
            result = self.kit.mixes[first, second]
            if self.can_activate(result) and self.kit.combine_cost(effect.tier, result) <= held:
                yield first, second, result

    def swaps(self, effect: fx.SwapEffect) -> Iterator[tuple[Color, Color]]:
        for old in self.active_colors():
            if self.kit.accepts(effect.deactivate, old):
                for new in self.kit.cards:
                    if new != old and self.kit.accepts(effect.activate, new) and self.can_activate(new):
                        yield old, new

    def has_use_left(self, color: Color) -> bool:
        return self.step.abilities_used.count(color) < self.lord.active.count(color)

    def abilities(self) -> Iterator[tuple[Color, "Turn"]]:
        """Each usable ability, with the turn that it leads to. It may need a conversion first."""
        for color in self.active_colors():
            if color not in self.state.disks and self.has_use_left(color):
                turn = self.with_ability(color)
                if turn.is_possible():
                    yield color, turn

    def tribute(self, effect: fx.TributeEffect) -> list[Color] | None:
        """The cards that Green's challenge takes, if the lord has them all."""
        cards: list[Color] = []
        for rank in effect.ranks:
            of_rank = [color for color in self.lord.active if self.kit.cards[color].rank == rank]
            cards += of_rank[: effect.count]
        return cards if len(cards) == effect.count * len(effect.ranks) else None

    def is_possible(self) -> bool:
        """Whether the step can have any effect, either now or after a conversion."""
        match effect := self.effect:
            case fx.ActivateEffect():
                return any(self.can_pay_by_converting(cost) for _, cost in self.activations(effect))
            case fx.CombineEffect():
                return any(self.mixes(effect))
            case fx.AbilitiesEffect():
                return any(self.abilities())
            case fx.SwapEffect():
                return any(self.swaps(effect))
            case fx.ExchangeEffect():
                return any(self.lord.pigments)
            case fx.BuyKeyEffect():
                return self.can_pay_by_converting(effect.price.amounts)
            case fx.UniteEffect():
                return all(color in self.lord.active for color in effect.colors)
            case fx.TributeEffect():
                return self.tribute(effect) is not None
        return True


def current_turn(kit: Kit, state: LordsState) -> Turn | None:
    """The current step as a Turn. None if there is no step, or it is an automaton's."""
    if state.agenda and state.agenda[0].seat not in state.automata:
        return Turn(kit, state, state.agenda[0])
    return None
