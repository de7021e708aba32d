"""Loads the boards, actions and cards from components.toml."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files
from typing import Any, TypeVar

from games.catalog.lords_of_color.components.card_text import describe
from games.catalog.lords_of_color.components.colors import title
from games.catalog.lords_of_color.components.pigments import as_pigments, times
from games.catalog.lords_of_color.components.shapes import ColorCard, LordsComponents, LordsPower

Power = TypeVar("Power", bound=LordsPower)


def read_data() -> dict[str, Any]:
    """Parse components.toml. Change values in the result to try another set of components."""
    return tomllib.loads(files(__package__).joinpath("components.toml").read_text(encoding="utf-8"))


def assemble(data: Mapping[str, Any]) -> LordsComponents:
    """Validate the data, and add the derived fields: card names, ranks, copies, costs and text."""
    given = LordsComponents.model_validate(data)
    actions = [
        action.model_copy(update={"tiers": tuple(_with_text(tier, given) for tier in action.tiers)})
        for action in given.actions
    ]
    colors = [_with_derived_fields(card, given) for card in given.colors]
    return given.model_copy(update={"actions": tuple(actions), "colors": tuple(colors)})


def _with_derived_fields(card: ColorCard, given: LordsComponents) -> ColorCard:
    rank = given.ranks[sum(card.composition.amounts) - 1]
    derived = {
        "name": title(card.color),
        "rank": rank.rank,
        "copies": rank.copies,
        "cost": as_pigments(times(card.composition.amounts, rank.cost_factor)),
        "effect": _with_text(card.effect, given),
        "ability": _with_text(card.ability, given),
    }
    return card.model_copy(update=derived)


def _with_text(power: Power, given: LordsComponents) -> Power:
    text = describe(power.does, [costs.by_rank for costs in given.combine_costs])
    return power.model_copy(update={"text": text})


COMPONENTS = assemble(read_data())
