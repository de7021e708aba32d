"""Generates the text of cards and actions from their effects."""

from collections.abc import Sequence

from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import NUMERALS, join_words, titles
from games.catalog.lords_of_color.components.pigments import amounts_text, price_text


def describe(effect: fx.Effect, combine_costs: Sequence[Sequence[int]]) -> str:
    """`combine_costs` has one row for each tier: the costs to make rank II, III and IV."""
    match effect:
        case fx.IncomeEffect():
            pigment = "any one color" if effect.any_color else "your lord's pigment"
            return f"Gain {_with_slashes(effect.by_rank)} of {pigment}, by your highest active rank."
        case fx.GainEffect():
            return f"Gain {amounts_text(effect.pigments.amounts)}."
        case fx.GainAnyEffect():
            return f"Gain {effect.count} of any one color."
        case fx.ActivateEffect():
            return activation(effect, effect.count)
        case fx.CombineEffect():
            costs = _with_slashes(combine_costs[effect.tier - 1])
            return f"You may combine two colors, paying {costs} of any pigments to make rank II/III/IV."
        case fx.AbilitiesEffect():
            return abilities(effect.count)
        case fx.MoveDiskEffect():
            return "You may move a disk."
        case fx.ExchangeEffect():
            return f"Trade up to {effect.most} of a pigment, one for one, for a different pigment."
        case fx.SwapEffect():
            verb = "You may deactivate" if effect.optional else "Deactivate"
            gained = _colors_phrase(effect.activate, 1, "another")
            return f"{verb} {_colors_phrase(effect.deactivate, 1)} to activate {gained} for free."
        case fx.DiscountEffect():
            return (
                f"Pay {amounts_text(effect.pigments.amounts)} less to activate {titles(effect.colors, 'or')}."
            )
        case fx.CashInEffect():
            return f"Deactivate this card to gain {amounts_text(effect.pigments.amounts)}."
        case fx.ReactivateEffect():
            return "Deactivate this card and activate it again for free."
        case fx.UniteEffect():
            return f"Combine your active {titles(effect.colors)} for free."
        case fx.WinEffect():
            return "You win."
        case fx.TributeEffect():
            cards = join_words([f"{effect.count} rank {NUMERALS[rank]}" for rank in effect.ranks])
            return f"If you can, deactivate {cards} colors to win."
        case fx.BuyKeyEffect():
            return f"Pay {amounts_text(effect.price.amounts)} for a key."
        case fx.HoldKeysEffect():
            return f"You win as soon as you hold {effect.count} keys."


def activation(effect: fx.ActivateEffect, count: int) -> str:
    price = ", paying the cost" if effect.price is None else f" {price_text(effect.price.amounts)}"
    return f"You may activate {_colors_phrase(effect.among, count)}{price}."


def abilities(count: int) -> str:
    return "You may use an ability." if count == 1 else f"You may use up to {count} abilities."


def _colors_phrase(among: fx.ColorRange, count: int, article: str = "a") -> str:
    if among.colors:
        return titles(among.colors, "or") if count == 1 else f"up to {count} of {titles(among.colors)}"
    noun = f"rank {NUMERALS[among.rank]} color" if among.rank else "color"
    return f"{article} {noun}" if count == 1 else f"up to {count} {noun}s"


def _with_slashes(numbers: Sequence[int]) -> str:
    return "/".join(map(str, numbers))
