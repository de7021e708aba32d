"""Resolves the steps in which the player has no choice."""

from games.catalog.lords_of_color import events as ev
from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.pigments import Pigments, as_pigments, only
from games.catalog.lords_of_color.rules.turn import Turn
from games.engine.shapes import Event


def resolve(turn: Turn) -> list[Event]:
    """The events of the current step. Empty if it is a prompt that the seat must answer."""
    seat, color = turn.seat, turn.step.color
    if not turn.is_possible():
        return [ev.StepSkipped(seat=seat, action=turn.step.action, color=color)]
    match effect := turn.effect:
        case fx.IncomeEffect(any_color=False):
            income = only(turn.own_pigment, turn.gain_count(effect))
            return [ev.PigmentsGained(seat=seat, gained=as_pigments(income))]
        case fx.GainEffect():
            return [ev.PigmentsGained(seat=seat, gained=effect.pigments)]
        case fx.SwapEffect(optional=False) if len(swaps := list(turn.swaps(effect))) == 1:
            return [ev.ColorsSwapped(seat=seat, deactivated=swaps[0][0], activated=swaps[0][1])]
        case fx.CashInEffect() if color:
            return [ev.ColorCashedIn(seat=seat, color=color, gained=effect.pigments)]
        case fx.ReactivateEffect() if color:
            return [ev.ColorsSwapped(seat=seat, deactivated=color, activated=color)]
        case fx.UniteEffect():
            return [ev.ColorsCombined(seat=seat, colors=effect.colors, result=None, paid=Pigments())]
        case fx.WinEffect():
            return [ev.VictoryClaimed(seat=seat, reason="red_challenge")]
        case fx.TributeEffect() if cards := turn.tribute(effect):
            return [ev.VictoryClaimed(seat=seat, reason="green_challenge", deactivated=tuple(cards))]
        case fx.BuyKeyEffect():
            return _buy_key(turn, effect)
    return []


def _buy_key(turn: Turn, effect: fx.BuyKeyEffect) -> list[Event]:
    bought = ev.KeyBought(seat=turn.seat, paid=effect.price)
    effects = [turn.kit.cards[color].effect.does for color in turn.lord.active]
    if any(isinstance(each, fx.HoldKeysEffect) and turn.lord.keys + 1 >= each.count for each in effects):
        return [bought, ev.VictoryClaimed(seat=turn.seat, reason="blue_challenge")]
    return [bought]
