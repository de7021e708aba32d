"""Checks a lord's answer to a prompt, or its conversion, and returns the event."""

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color, title, titles
from games.catalog.lords_of_color.components.pigments import (
    as_pigments,
    from_largest_piles,
    only,
)
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.payments import require_pigments, require_total
from games.catalog.lords_of_color.rules.prompts import ANSWERED_BY, prompt_text
from games.catalog.lords_of_color.rules.turn import Turn
from games.catalog.lords_of_color.state import Lord
from games.engine.shapes import Event, Move, Refusal


def convert(kit: Kit, lord: Lord, seat: int, move: moves.Convert) -> Event:
    own = kit.boards[lord.name].pigment
    if move.target == own:
        raise Refusal("same_pigment", f"Convert {own} into a different pigment.", pigment=own)
    cost = only(own, move.count * kit.components.conversion_rate.value)
    require_pigments(kit, lord, cost, f"Converting into {move.count} {move.target}")
    gained = only(move.target, move.count)
    return ev.PigmentsConverted(seat=seat, paid=as_pigments(cost), gained=as_pigments(gained))


def answer(turn: Turn, move: Move) -> Event:
    effect = turn.effect
    match move:
        case moves.Pass():
            if not turn.is_optional:
                raise Refusal(
                    "not_optional", f"You can't pass here. {prompt_text(turn)}", expected=_expected(turn)
                )
            return ev.PromptPassed(seat=turn.seat)
        case moves.Gain() if isinstance(effect, fx.IncomeEffect | fx.GainAnyEffect):
            gained = only(move.pigment, turn.gain_count(effect))
            return ev.PigmentsGained(seat=turn.seat, gained=as_pigments(gained))
        case moves.Activate() if isinstance(effect, fx.ActivateEffect):
            return _activate(turn, effect, move.color)
        case moves.Combine() if isinstance(effect, fx.CombineEffect):
            return _combine(turn, effect, move)
        case moves.UseAbility() if isinstance(effect, fx.AbilitiesEffect):
            return _use_ability(turn, move.color)
        case moves.MoveDisk() if isinstance(effect, fx.MoveDiskEffect):
            return _move_disk(turn, move)
        case moves.Exchange() if isinstance(effect, fx.ExchangeEffect):
            return _exchange(turn, effect, move)
        case moves.Swap() if isinstance(effect, fx.SwapEffect):
            return _swap(turn, effect, move)
    raise Refusal(
        "wrong_move", f"That move does not answer the prompt. {prompt_text(turn)}", expected=_expected(turn)
    )


def _expected(turn: Turn) -> str:
    return ANSWERED_BY[type(turn.effect)]


def _activate(turn: Turn, effect: fx.ActivateEffect, color: Color) -> Event:
    _require_offered(turn, effect.among, color)
    _require_can_activate(turn, color)
    cost = turn.cost(effect, color)
    discounts = [] if effect.price else turn.kit.discounts(color, turn.lord.active)
    require_pigments(turn.kit, turn.lord, cost, title(color), discounts)
    return ev.ColorActivated(seat=turn.seat, color=color, paid=as_pigments(cost))


def _combine(turn: Turn, effect: fx.CombineEffect, move: moves.Combine) -> Event:
    first, second = move.colors
    _require_active(turn, first)
    _require_active(turn, second)
    if first == second and turn.lord.active.count(first) < 2:
        raise Refusal("color_inactive", f"You have only one active {title(first)}.", color=first)
    result = turn.kit.mixes.get((first, second))
    if result is None:
        raise Refusal(
            "no_such_mix", f"{titles(move.colors)} don't add up to any color.", colors=list(move.colors)
        )
    _require_can_activate(turn, result)
    cost = turn.kit.combine_cost(effect.tier, result)
    require_total(turn.lord, result, cost)
    payment = move.pay.amounts if move.pay else from_largest_piles(turn.lord.pigments, cost)
    if sum(payment) != cost:
        raise Refusal(
            "wrong_payment",
            f"Making {title(result)} costs {cost} pigments, not {sum(payment)}.",
            color=result,
            price_total=cost,
            paid_total=sum(payment),
        )
    require_pigments(turn.kit, turn.lord, payment)
    return ev.ColorsCombined(seat=turn.seat, colors=move.colors, result=result, paid=as_pigments(payment))


def _use_ability(turn: Turn, color: Color) -> Event:
    _require_active(turn, color)
    _require_unblocked(turn, color)
    if not turn.has_use_left(color):
        raise Refusal("ability_spent", f"You have already used {title(color)} in this action.", color=color)
    ability = turn.with_ability(color)
    if isinstance(ability.effect, fx.BuyKeyEffect):
        require_pigments(turn.kit, turn.lord, ability.effect.price.amounts, "A key")
    if not ability.is_possible():
        text = turn.kit.cards[color].ability.text
        raise Refusal(
            "condition_unmet",
            f"{title(color)}'s ability would have no effect now. It reads: {text}",
            color=color,
        )
    return ev.AbilityUsed(seat=turn.seat, color=color)


def _move_disk(turn: Turn, move: moves.MoveDisk) -> Event:
    if move.source not in turn.state.disks:
        raise Refusal("no_disk", f"There is no disk on {title(move.source)}.", space=move.source)
    if move.source == move.target:
        raise Refusal("same_space", "Move the disk to a different space, or pass.", space=move.source)
    return ev.DiskMoved(seat=turn.seat, source=move.source, target=move.target)


def _exchange(turn: Turn, effect: fx.ExchangeEffect, move: moves.Exchange) -> Event:
    if move.source == move.target:
        raise Refusal("same_pigment", f"Exchange {move.source} for a different pigment.", pigment=move.source)
    if move.count > effect.most:
        raise Refusal("over_limit", f"You may exchange at most {effect.most} pigments.", max=effect.most)
    paid, gained = only(move.source, move.count), only(move.target, move.count)
    require_pigments(turn.kit, turn.lord, paid)
    return ev.PigmentsExchanged(seat=turn.seat, paid=as_pigments(paid), gained=as_pigments(gained))


def _swap(turn: Turn, effect: fx.SwapEffect, move: moves.Swap) -> Event:
    _require_offered(turn, effect.deactivate, move.deactivate)
    _require_offered(turn, effect.activate, move.activate)
    if move.deactivate == move.activate:
        raise Refusal(
            "not_offered", f"Swap {title(move.deactivate)} for a different color.", color=move.activate
        )
    _require_active(turn, move.deactivate)
    _require_can_activate(turn, move.activate)
    return ev.ColorsSwapped(seat=turn.seat, deactivated=move.deactivate, activated=move.activate)


def _require_offered(turn: Turn, among: fx.ColorRange, color: Color) -> None:
    if not turn.kit.accepts(among, color):
        raise Refusal("not_offered", f"{title(color)} can't be chosen here. {prompt_text(turn)}", color=color)


def _require_active(turn: Turn, color: Color) -> None:
    if color not in turn.lord.active:
        raise Refusal("color_inactive", f"You have no active {title(color)}.", color=color)


def _require_unblocked(turn: Turn, color: Color) -> None:
    if color in turn.state.disks:
        raise Refusal(
            "blocked", f"A disk is on {title(color)}.", color=color, disks=turn.state.disks.count(color)
        )


def _require_can_activate(turn: Turn, color: Color) -> None:
    _require_unblocked(turn, color)
    if not turn.kit.in_deck(color, turn.lord.active):
        raise Refusal("not_in_deck", f"You have no {title(color)} left in your deck.", color=color)
