"""What the host may choose, and the printed matter."""

from typing import Annotated

from pydantic import Field, StrictInt, model_validator

from games.catalog.rainbow_world.candy import Color
from games.engine.shapes import Shape, Text

DAY_MINUTES = 24 * 60

CandyName = Annotated[Text, Field(max_length=30)]


class CandyNames(Shape):
    """What each color is called, for a group that prefers shapes or berries. Moves still name the color."""

    red: CandyName = "red"
    orange: CandyName = "orange"
    yellow: CandyName = "yellow"
    green: CandyName = "green"
    purple: CandyName = "purple"

    @model_validator(mode="before")
    @classmethod
    def _in_any_case(cls, names: object) -> object:
        if isinstance(names, dict):
            return {str(color).strip().lower(): name for color, name in names.items()}
        return names

    def of(self, color: Color) -> str:
        return str(getattr(self, color))


class WorldOptions(Shape):
    """The options of Rainbow World."""

    candies_per_color: Annotated[StrictInt, Field(ge=1, le=500)] | None = Field(
        None, description="How many of each color fill the bowl. By default, four for each seat at the start."
    )
    cards: StrictInt = Field(1000, ge=2, le=1000, description="How many blank cards there are.")
    minutes: Annotated[StrictInt, Field(ge=1, le=365 * DAY_MINUTES)] | None = Field(
        None, description="The playing time, counted from the start. Pauses don't extend it."
    )
    vote_seconds: StrictInt = Field(
        600,
        ge=5,
        le=30 * DAY_MINUTES * 60,
        description="Once a vote has been open this long, more than half of the seats carry it.",
    )
    candy_names: CandyNames = CandyNames()
