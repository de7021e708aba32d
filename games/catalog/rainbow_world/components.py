"""The candy themes and text limits, as served to clients."""

from pydantic import Field

from games.catalog.rainbow_world.candy import COLORS, THEMES, Color
from games.catalog.rainbow_world.moves import MAX_TEXT_LENGTH, MAX_TOPIC_LENGTH
from games.engine.shapes import Shape


class CandyTheme(Shape):
    """The theme of an event card that is paid for with a candy of this color."""

    color: Color
    theme: str


class WorldComponents(Shape):
    """The candy themes and text limits of Rainbow World."""

    candies: tuple[CandyTheme, ...]
    longest_text: int = Field(description="The maximum length of a card's text or a pause's reason.")
    longest_topic: int


COMPONENTS = WorldComponents(
    candies=tuple(CandyTheme(color=color, theme=THEMES[color]) for color in COLORS),
    longest_text=MAX_TEXT_LENGTH,
    longest_topic=MAX_TOPIC_LENGTH,
)
