"""The shapes of the boards, actions and cards, and the checks on them."""

from typing import Annotated, Literal, Self

from pydantic import Field, StrictInt, model_validator
from typing_extensions import TypeAliasType

from games.catalog.lords_of_color.components import effects as fx
from games.catalog.lords_of_color.components.colors import COLORS, NUMERALS, LordsColor, LordsLord
from games.catalog.lords_of_color.components.pigments import LordsPigment, Pigments, Pile
from games.engine.shapes import Shape

SEATS = 3
ACTIONS = range(1, 7)
TOKENS = range(1, 13)

ActionNumber = Annotated[StrictInt, Field(ge=ACTIONS[0], le=ACTIONS[-1])]
TokenValue = Annotated[StrictInt, Field(ge=TOKENS[0], le=TOKENS[-1])]
Timing = Literal["continuous", "if_combined", "immediate"]
LordsSource = TypeAliasType(
    "LordsSource",
    Annotated[
        Literal["book", "photo", "own"],
        Field(
            description="`book`: the rulebook. `photo`: the designer's photograph, as read by a model. "
            "`own`: chosen by this project."
        ),
    ],
)


class Sourced(Shape):
    source: LordsSource
    note: str = Field("", description="Which part of the value comes from elsewhere, or is uncertain.")


class LordsNumber(Sourced):
    """A number used by the rules, with its source."""

    value: fx.Count


class LordBoard(Sourced):
    """A player board and its four tokens."""

    lord: LordsLord
    pigment: LordsPigment
    tokens: tuple[TokenValue, ...] = Field(min_length=4, max_length=4, description="In ascending order.")


class ColorRank(Sourced):
    """The values shared by all cards of one rank.

    `source` applies to `cost_factor`. `copies` comes from the rulebook.
    """

    rank: fx.Rank
    copies: fx.Count = Field(description="How many cards of each color of this rank a deck holds.")
    cost_factor: fx.Count = Field(description="The activation cost is the composition times this.")


class CombineCosts(Sourced):
    """The cost of combining at one tier, payable in pigments of any colors."""

    by_rank: tuple[Pile, ...] = Field(
        min_length=3, max_length=3, description="The costs to make a color of rank II, III and IV."
    )


class LordsPower(Sourced):
    """One tier of an action, or a card's ability."""

    does: fx.LordsEffect
    text: str = Field("", description="The text to show, generated from `does`.")


class ColorEffect(LordsPower):
    """A card's effect. Unlike an ability, it applies automatically, at the given `timing`."""

    timing: Timing

    @model_validator(mode="after")
    def _check_timing(self) -> Self:
        if _is_continuous(self) != (self.timing == "continuous"):
            raise ValueError(f"A {self.does.kind} effect can't be {self.timing}.")
        return self


class LordsAction(Shape):
    """One of the six actions that the lords bid on."""

    action: ActionNumber
    name: str
    tiers: tuple[LordsPower, ...] = Field(min_length=1, max_length=SEATS, description="Tier 1 first.")


class ColorCard(Shape):
    """A color card. `name`, `rank`, `copies` and `cost` are derived from the other components."""

    color: LordsColor
    name: str = ""
    name_source: LordsSource
    composition: Pigments
    composition_source: LordsSource
    rank: int = Field(0, description="The sum of the composition.")
    copies: int = Field(0, description="How many cards of this color a deck holds.")
    cost: Pigments = Field(Pigments(), description="The activation cost, before discounts.")
    effect: ColorEffect
    ability: LordsPower


class LordsComponents(Shape):
    """The boards, actions and cards of Lords of Color. Each value names its source."""

    starting_pigments: LordsNumber = Field(description="How many of its own pigment a lord starts with.")
    conversion_rate: LordsNumber = Field(description="How many of its own pigment a lord pays for another.")
    disks: LordsNumber
    automaton_goal: LordsNumber = Field(
        description="How many active cards an automaton needs by the rulebook. A match's option may differ."
    )
    lords: tuple[LordBoard, ...] = Field(min_length=SEATS, max_length=SEATS)
    ranks: tuple[ColorRank, ...]
    combine_costs: tuple[CombineCosts, ...] = Field(min_length=3, max_length=3, description="Tier 1 first.")
    actions: tuple[LordsAction, ...]
    colors: tuple[ColorCard, ...]

    @model_validator(mode="after")
    def _check_consistency(self) -> Self:
        tokens = [token for board in self.lords for token in board.tokens]
        mixes = {card.composition.amounts for card in self.colors}
        powers = [card.ability for card in self.colors] + [t for each in self.actions for t in each.tiers]
        checks = {
            "each lord has one board": len({board.lord for board in self.lords}) == SEATS,
            "the boards share out the tokens 1 to 12": sorted(tokens) == list(TOKENS),
            "a board's tokens ascend": all(list(b.tokens) == sorted(b.tokens) for b in self.lords),
            "the ranks run from 1 to 4": [each.rank for each in self.ranks] == list(NUMERALS),
            "the actions run from 1 to 6": [each.action for each in self.actions] == list(ACTIONS),
            "each color has one card, in order": tuple(card.color for card in self.colors) == COLORS,
            "no two colors share a composition": len(mixes) == len(self.colors),
            "each composition adds up to a rank": all(sum(mix) in NUMERALS for mix in mixes),
            "no action or ability is continuous": not any(map(_is_continuous, powers)),
        }
        if unmet := [rule for rule, is_met in checks.items() if not is_met]:
            raise ValueError(f"The components break this rule: {unmet[0]}.")
        return self


def _is_continuous(power: LordsPower) -> bool:
    return isinstance(power.does, fx.DiscountEffect | fx.HoldKeysEffect)
