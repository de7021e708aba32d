"""The options that the host sets when creating a match."""

import unicodedata
from typing import Annotated, Self

from pydantic import Field, StrictBool, StrictInt, model_validator

from games.catalog.rainbow_world.candy import COLORS, Color
from games.engine.shapes import Added, Shape, Text

MINUTES_PER_DAY = 24 * 60

CandyName = Annotated[Text, Field(max_length=30)]


class CandyNames(Shape):
    """Display names for the candy colors, such as shapes or berries. Moves still use the color."""

    red: CandyName = "red"
    orange: CandyName = "orange"
    yellow: CandyName = "yellow"
    green: CandyName = "green"
    purple: CandyName = "purple"

    @model_validator(mode="before")
    @classmethod
    def _lowercase_keys(cls, names: object) -> object:
        if isinstance(names, dict):
            return {str(color).strip().lower(): name for color, name in names.items()}
        return names

    @model_validator(mode="after")
    def _require_distinct_names(self) -> Self:
        colors: dict[str, Color] = {}
        for color in COLORS:
            name = " ".join(unicodedata.normalize("NFKC", self.of(color)).casefold().split())
            if colors.setdefault(name, color) != color:
                raise ValueError(f"The {colors[name]} and {color} candies can't have the same name.")
        return self

    def of(self, color: Color) -> str:
        return str(getattr(self, color))


class WorldOptions(Shape):
    """The options of a Rainbow World match."""

    candies_per_color: Annotated[StrictInt, Field(ge=1, le=500)] | None = Field(
        None, description="The candies of each color in the bowl. By default, four for each starting seat."
    )
    cards: StrictInt = Field(1000, ge=2, le=1000, description="How many blank cards there are.")
    minutes: Annotated[StrictInt, Field(ge=1, le=365 * MINUTES_PER_DAY)] | None = Field(
        None, description="The playing time, counted from the start. Pauses don't extend it."
    )
    vote_seconds: StrictInt = Field(
        600,
        ge=5,
        le=30 * MINUTES_PER_DAY * 60,
        description="After a vote has been open this many seconds, more than half of the seats can pass it.",
    )
    candy_names: CandyNames = CandyNames()
    corrections: Added[StrictBool] = Field(
        False, description="Whether authors can amend their cards, and anyone can undo a merge."
    )
