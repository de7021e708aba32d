"""Checks a lord's answer to a prompt, or its conversion, and returns the event."""

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color import moves
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import Color, title, titles
from games.catalog.lords_of_color.components.pigments import (
    Amounts,
    amounts_text,
    as_pigments,
    covers,
    from_largest_piles,
    only,
)
from games.catalog.lords_of_color.rules.kit import Kit
from games.catalog.lords_of_color.rules.prompts import prompt_text
from games.catalog.lords_of_color.rules.turn import Turn
from games.catalog.lords_of_color.state import Lord
from games.engine.shapes import Event, Move, Refusal


def convert(kit: Kit, lord: Lord, seat: int, move: moves.Convert) -> Event:
    own = kit.boards[lord.name].pigment
    if move.target == own:
        raise Refusal("same_pigment", f"Convert {own} into a different pigment.")
    cost = only(own, move.count * kit.components.conversion_rate.value)
    _require_pigments(lord, cost)
    gained = only(move.target, move.count)
    return ev.PigmentsConverted(seat=seat, paid=as_pigments(cost), gained=as_pigments(gained))


def answer(turn: Turn, move: Move) -> Event:
    effect = turn.effect
    match move:
        case moves.Pass():
            if not turn.is_optional:
                raise Refusal("not_optional", f"You can't pass here. {prompt_text(turn)}")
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
    raise Refusal("wrong_move", f"That move does not answer the prompt. {prompt_text(turn)}")


def _activate(turn: Turn, effect: fx.ActivateEffect, color: Color) -> Event:
    _require_offered(turn, effect.among, color)
    _require_can_activate(turn, color)
    cost = turn.cost(effect, color)
    _require_pigments(turn.lord, cost)
    return ev.ColorActivated(seat=turn.seat, color=color, paid=as_pigments(cost))


def _combine(turn: Turn, effect: fx.CombineEffect, move: moves.Combine) -> Event:
    first, second = move.colors
    _require_active(turn, first)
    _require_active(turn, second)
    if first == second and turn.lord.active.count(first) < 2:
        raise Refusal("color_inactive", f"You have only one active {title(first)}.")
    result = turn.kit.mixes.get((first, second))
    if result is None:
        raise Refusal("no_such_mix", f"{titles(move.colors)} don't add up to any color.")
    _require_can_activate(turn, result)
    cost, held = turn.kit.combine_cost(effect.tier, result), sum(turn.lord.pigments)
    if held < cost:
        raise Refusal("cannot_afford", f"Making {title(result)} costs {cost} pigments, and you have {held}.")
    payment = move.pay.amounts if move.pay else from_largest_piles(turn.lord.pigments, cost)
    if sum(payment) != cost:
        raise Refusal("wrong_payment", f"Making {title(result)} costs {cost} pigments, not {sum(payment)}.")
    _require_pigments(turn.lord, payment)
    return ev.ColorsCombined(seat=turn.seat, colors=move.colors, result=result, paid=as_pigments(payment))


def _use_ability(turn: Turn, color: Color) -> Event:
    _require_active(turn, color)
    _require_unblocked(turn, color)
    if not turn.has_use_left(color):
        raise Refusal("ability_spent", f"You have already used {title(color)} in this action.")
    ability = turn.with_ability(color)
    if isinstance(ability.effect, fx.BuyKeyEffect):
        _require_pigments(turn.lord, ability.effect.price.amounts)
    if not ability.is_possible():
        text = turn.kit.cards[color].ability.text
        raise Refusal(
            "condition_unmet", f"{title(color)}'s ability would have no effect now. It reads: {text}"
        )
    return ev.AbilityUsed(seat=turn.seat, color=color)


def _move_disk(turn: Turn, move: moves.MoveDisk) -> Event:
    if move.source not in turn.state.disks:
        raise Refusal("no_disk", f"There is no disk on {title(move.source)}.")
    if move.source == move.target:
        raise Refusal("same_space", "Move the disk to a different space, or pass.")
    return ev.DiskMoved(seat=turn.seat, source=move.source, target=move.target)


def _exchange(turn: Turn, effect: fx.ExchangeEffect, move: moves.Exchange) -> Event:
    if move.source == move.target:
        raise Refusal("same_pigment", f"Exchange {move.source} for a different pigment.")
    if move.count > effect.most:
        raise Refusal("over_limit", f"You may exchange at most {effect.most} pigments.")
    paid, gained = only(move.source, move.count), only(move.target, move.count)
    _require_pigments(turn.lord, paid)
    return ev.PigmentsExchanged(seat=turn.seat, paid=as_pigments(paid), gained=as_pigments(gained))


def _swap(turn: Turn, effect: fx.SwapEffect, move: moves.Swap) -> Event:
    _require_offered(turn, effect.deactivate, move.deactivate)
    _require_offered(turn, effect.activate, move.activate)
    if move.deactivate == move.activate:
        raise Refusal("not_offered", f"Swap {title(move.deactivate)} for a different color.")
    _require_active(turn, move.deactivate)
    _require_can_activate(turn, move.activate)
    return ev.ColorsSwapped(seat=turn.seat, deactivated=move.deactivate, activated=move.activate)


def _require_offered(turn: Turn, among: fx.ColorRange, color: Color) -> None:
    if not turn.kit.accepts(among, color):
        raise Refusal("not_offered", f"{title(color)} can't be chosen here. {prompt_text(turn)}")


def _require_active(turn: Turn, color: Color) -> None:
    if color not in turn.lord.active:
        raise Refusal("color_inactive", f"You have no active {title(color)}.")


def _require_unblocked(turn: Turn, color: Color) -> None:
    if color in turn.state.disks:
        raise Refusal("blocked", f"A disk is on {title(color)}.")


def _require_can_activate(turn: Turn, color: Color) -> None:
    _require_unblocked(turn, color)
    if not turn.kit.in_deck(color, turn.lord.active):
        raise Refusal("not_in_deck", f"You have no {title(color)} left in your deck.")


def _require_pigments(lord: Lord, cost: Amounts) -> None:
    if not covers(lord.pigments, cost):
        raise Refusal(
            "cannot_afford", f"That costs {amounts_text(cost)}, and you have {amounts_text(lord.pigments)}."
        )
