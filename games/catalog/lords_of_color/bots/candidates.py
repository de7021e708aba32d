"""Lists the candidate moves for each effect, with the position that each leads to.

This repeats part of the rules, because the rules build events, which is too slow for a search.
"""

from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations, permutations
from typing import NamedTuple

from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.bots.evaluation import Evaluator, Position
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color, Space
from games.catalog.lords_of_color.components.pigments import (
    NOTHING,
    PIGMENTS,
    Amounts,
    as_pigments,
    minus,
    only,
    pile,
    plus,
)
from games.catalog.lords_of_color.components.shapes import Timing
from games.catalog.lords_of_color.state import CardPart, Step
from games.engine.shapes import Move

# The space where a disk blocks no color.
UNBLOCKING_SPACE: Space = "grey"
# A placeholder seat: a bot simulates only its own steps, and never reads their seat.
ME = 0


class Candidate(NamedTuple):
    # Builds the move on demand, because most candidates are only scored. None if the step is automatic.
    move: Callable[[], Move] | None
    after: Position
    # The steps that it triggers.
    then: tuple[Step, ...] = ()
    # The pigments that the move needs, which may have to be converted first.
    cost: Amounts = NOTHING
    ability: Color | None = None


def _card_step(color: Color, part: CardPart) -> Step:
    """The step for a card's effect or ability. Its action and tier do not affect the result."""
    return Step(ME, action=0, tier=0, color=color, part=part)


class Candidates:
    def __init__(self, evaluator: Evaluator, disk_targets: tuple[Space, ...]) -> None:
        self.evaluator, self.kit, self.disk_targets = evaluator, evaluator.kit, disk_targets

    def of(self, step: Step, at: Position) -> Iterator[Candidate]:
        effect = self.kit.power(step).does
        if effect.kind == "activate":
            return self._activations(effect, at)
        if effect.kind == "combine":
            return self._combinations(effect, at)
        if effect.kind == "use_abilities":
            return self._abilities(step, at)
        if effect.kind == "swap":
            return self._swaps(effect, at)
        if effect.kind == "exchange":
            return self._exchanges(effect, at)
        if effect.kind == "move_disk":
            return self._disk_moves(at)
        if effect.kind == "income" or effect.kind == "gain_any":
            return self._gains(effect, at)
        return self._outcome(effect, step.color, at)

    def _gains(self, effect: fx.IncomeEffect | fx.GainAnyEffect, at: Position) -> Iterator[Candidate]:
        if effect.kind == "income":
            count, any_color = effect.by_rank[self.kit.highest_rank(at.active) - 1], effect.any_color
        else:
            count, any_color = effect.count, True
        for pigment in PIGMENTS if any_color else [PIGMENTS[self.evaluator.own]]:
            yield Candidate(partial(moves.Gain, pigment=pigment), _gained(at, only(pigment, count)))

    def _activations(self, effect: fx.ActivateEffect, at: Position) -> Iterator[Candidate]:
        for color in self.kit.cards:
            if self._can_activate(color, at) and self.kit.accepts(effect.among, color):
                cost = effect.price.amounts if effect.price else self.kit.activation_cost(color, at.active)
                if paid := self._paid(at, cost):
                    move = partial(moves.Activate, color=color)
                    yield Candidate(
                        move, _with_active(paid, on=color), self._triggered("immediate", color), cost
                    )

    def _combinations(self, effect: fx.CombineEffect, at: Position) -> Iterator[Candidate]:
        for pair in dict.fromkeys(combinations(at.active, 2)):
            result = self.kit.mixes.get(pair)
            if not result or not self._can_activate(result, at):
                continue
            if (cost := self.kit.combine_cost(effect.tier, result)) <= sum(at.pigments):
                after = _with_active(at, pair, result)
                pay = self.evaluator.payment(after, cost)
                then = self._triggered("if_combined", *pair) + self._triggered("immediate", result)
                move = partial(moves.Combine, colors=pair, pay=as_pigments(pay))
                yield Candidate(move, after._replace(pigments=minus(at.pigments, pay)), then)

    def _abilities(self, step: Step, at: Position) -> Iterator[Candidate]:
        for color in dict.fromkeys(at.active):
            if color not in at.disks and step.abilities_used.count(color) < at.active.count(color):
                ability = self.kit.cards[color].ability.does
                cost = ability.price.amounts if ability.kind == "buy_key" else NOTHING
                yield Candidate(
                    partial(moves.UseAbility, color=color), at, (_card_step(color, "ability"),), cost, color
                )

    def _swaps(self, effect: fx.SwapEffect, at: Position) -> Iterator[Candidate]:
        olds = [color for color in dict.fromkeys(at.active) if self.kit.accepts(effect.deactivate, color)]
        for old in olds:
            for new in self.kit.cards:
                if new != old and self.kit.accepts(effect.activate, new) and self._can_activate(new, at):
                    move = partial(moves.Swap, deactivate=old, activate=new)
                    yield Candidate(move, _with_active(at, (old,), new), self._triggered("immediate", new))

    def _exchanges(self, effect: fx.ExchangeEffect, at: Position) -> Iterator[Candidate]:
        for source, target in permutations(PIGMENTS, 2):
            if count := min(pile(at.pigments, source), effect.most):
                move = partial(moves.Exchange, source=source, target=target, count=count)
                yield Candidate(move, _gained(at, minus(only(target, count), only(source, count))))

    def _disk_moves(self, at: Position) -> Iterator[Candidate]:
        for source in dict.fromkeys(at.disks):
            others = list(at.disks)
            others.remove(source)
            for target in self.disk_targets:
                if target != source:
                    after = at._replace(disks=tuple(sorted([*others, target])))
                    yield Candidate(partial(moves.MoveDisk, source=source, target=target), after)

    def _outcome(self, effect: fx.Effect, color: Color | None, at: Position) -> Iterator[Candidate]:
        """The only result of an effect that has no choice, if its condition is met."""
        if effect.kind == "gain":
            yield Candidate(None, _gained(at, effect.pigments.amounts))
        elif effect.kind == "cash_in" and color:
            yield Candidate(None, _gained(_with_active(at, (color,)), effect.pigments.amounts))
        elif effect.kind == "reactivate" and color:
            yield Candidate(None, at, self._triggered("immediate", color))
        elif effect.kind == "buy_key" and color and (paid := self._paid(at, effect.price.amounts)):
            goal = self.kit.cards[color].effect.does
            won = goal.kind == "hold_keys" and at.keys + 1 >= goal.count
            yield Candidate(None, paid._replace(keys=at.keys + 1, won=won))
        elif color in self.evaluator.challenges and self._wins(effect, at):
            yield Candidate(None, at._replace(won=True))

    def _wins(self, effect: fx.Effect, at: Position) -> bool:
        if effect.kind == "tribute":
            ranks = [self.kit.cards[color].rank for color in at.active]
            return all(ranks.count(rank) >= effect.count for rank in effect.ranks)
        return effect.kind == "unite" and all(color in at.active for color in effect.colors)

    def _can_activate(self, color: Color, at: Position) -> bool:
        return color not in at.disks and self.kit.in_deck(color, at.active)

    def _triggered(self, timing: Timing, *colors: Color) -> tuple[Step, ...]:
        return tuple(
            [_card_step(color, "effect") for color in colors if self.kit.cards[color].effect.timing == timing]
        )

    def _paid(self, at: Position, cost: Amounts) -> Position | None:
        """The position after paying, converting pigments if needed. None if the lord can't pay."""
        left, own = list(minus(at.pigments, cost)), self.evaluator.own
        for other in (own - 1, own - 2):
            if left[other] < 0:
                left[own] += left[other] * self.evaluator.rate
                left[other] = 0
        return at._replace(pigments=(left[0], left[1], left[2])) if left[own] >= 0 else None


def _gained(at: Position, amounts: Amounts) -> Position:
    return Position(plus(at.pigments, amounts), at.active, at.keys, at.disks)


def _with_active(at: Position, off: tuple[Color, ...] = (), on: Color | None = None) -> Position:
    active = [*at.active, on] if on else list(at.active)
    for color in off:
        active.remove(color)
    return Position(at.pigments, tuple(sorted(active)), at.keys, at.disks)
