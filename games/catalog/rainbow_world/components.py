"""The candy themes and text limits, as served to clients."""

from pydantic import Field

from games.catalog.rainbow_world.candy import COLORS, THEMES, Color
from games.catalog.rainbow_world.moves import MAX_TEXT_LENGTH, MAX_TOPIC_LENGTH
from games.engine.shapes import Shape


class CandyTheme(Shape):
    """What an event card is about when it is paid for with this color."""

    color: Color
    theme: str


class WorldComponents(Shape):
    """The color chart, and how much fits on a card."""

    candies: tuple[CandyTheme, ...]
    longest_text: int = Field(description="The most characters on a card, or in the reason for a pause.")
    longest_topic: int


COMPONENTS = WorldComponents(
    candies=tuple(CandyTheme(color=color, theme=THEMES[color]) for color in COLORS),
    longest_text=MAX_TEXT_LENGTH,
    longest_topic=MAX_TOPIC_LENGTH,
)
