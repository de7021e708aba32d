"""The kinds of effect that action tiers, card effects and abilities are made of."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt
from typing_extensions import TypeAliasType

from games.catalog.lords_of_color.components.colors import LordsColor
from games.catalog.lords_of_color.components.pigments import Pigments
from games.engine.shapes import Shape

Count = Annotated[StrictInt, Field(ge=1, le=100)]
Rank = Annotated[StrictInt, Field(ge=1, le=4)]
Tier = Annotated[StrictInt, Field(ge=1, le=3)]


class ColorRange(Shape):
    """The colors that an effect accepts: those in `colors`, or those of `rank`, or all if neither is set."""

    colors: tuple[LordsColor, ...] = ()
    rank: Rank | None = None


class IncomeEffect(Shape):
    """Gain pigments of one color. The amount depends on the rank of your highest active color."""

    kind: Literal["income"] = "income"
    by_rank: tuple[Count, ...] = Field(
        min_length=4, max_length=4, description="The amounts for ranks I to IV."
    )
    any_color: StrictBool = Field(description="Whether you choose the pigment. If not, it is your lord's.")


class GainEffect(Shape):
    """Gain these pigments."""

    kind: Literal["gain"] = "gain"
    pigments: Pigments


class GainAnyEffect(Shape):
    """Gain `count` pigments of one color of your choice."""

    kind: Literal["gain_any"] = "gain_any"
    count: Count


class ActivateEffect(Shape):
    """You may activate up to `count` colors."""

    kind: Literal["activate"] = "activate"
    count: Count = 1
    among: ColorRange = ColorRange()
    price: Pigments | None = Field(None, description="If set, it replaces each color's activation cost.")


class CombineEffect(Shape):
    """You may combine two active colors."""

    kind: Literal["combine"] = "combine"
    tier: Tier = Field(description="Which row of `combine_costs` applies.")


class AbilitiesEffect(Shape):
    """You may use up to `count` abilities of your active colors."""

    kind: Literal["use_abilities"] = "use_abilities"
    count: Count


class MoveDiskEffect(Shape):
    """You may move a disk to another space."""

    kind: Literal["move_disk"] = "move_disk"


class ExchangeEffect(Shape):
    """You may exchange up to `most` pigments of one color for the same number of another."""

    kind: Literal["exchange"] = "exchange"
    most: Count


class SwapEffect(Shape):
    """Deactivate one color to activate a different one for free."""

    kind: Literal["swap"] = "swap"
    deactivate: ColorRange
    activate: ColorRange
    optional: StrictBool


class DiscountEffect(Shape):
    """Activating one of `colors` costs `pigments` less."""

    kind: Literal["discount"] = "discount"
    colors: tuple[LordsColor, ...] = Field(min_length=1)
    pigments: Pigments


class CashInEffect(Shape):
    """Deactivate this card to gain these pigments."""

    kind: Literal["cash_in"] = "cash_in"
    pigments: Pigments


class ReactivateEffect(Shape):
    """Deactivate this card and activate it again for free."""

    kind: Literal["reactivate"] = "reactivate"


class UniteEffect(Shape):
    """Combine all of these active colors for free. No new color is activated."""

    kind: Literal["unite"] = "unite"
    colors: tuple[LordsColor, ...] = Field(min_length=2)


class WinEffect(Shape):
    """You win: Red's challenge."""

    kind: Literal["win"] = "win"


class TributeEffect(Shape):
    """Deactivate `count` colors of each of these ranks to win: Green's challenge."""

    kind: Literal["tribute"] = "tribute"
    ranks: tuple[Rank, ...] = Field(min_length=1)
    count: Count


class BuyKeyEffect(Shape):
    """Pay `price` for a key."""

    kind: Literal["buy_key"] = "buy_key"
    price: Pigments


class HoldKeysEffect(Shape):
    """You win as soon as you hold `count` keys: Blue's challenge."""

    kind: Literal["hold_keys"] = "hold_keys"
    count: Count


Effect = (
    IncomeEffect
    | GainEffect
    | GainAnyEffect
    | ActivateEffect
    | CombineEffect
    | AbilitiesEffect
    | MoveDiskEffect
    | ExchangeEffect
    | SwapEffect
    | DiscountEffect
    | CashInEffect
    | ReactivateEffect
    | UniteEffect
    | WinEffect
    | TributeEffect
    | BuyKeyEffect
    | HoldKeysEffect
)
LordsEffect = TypeAliasType("LordsEffect", Annotated[Effect, Field(discriminator="kind")])
