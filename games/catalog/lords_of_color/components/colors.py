"""The names of the colors, and of the spaces on the color board."""

from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator
from typing_extensions import TypeAliasType

from games.engine.shapes import AnyCase

LordColor = Literal["celeste", "orchid", "canary"]
Color = Literal[
    LordColor,
    "cyan",
    "magenta",
    "yellow",
    "periwinkle",
    "coral",
    "spring-green",
    "azure",
    "turquoise",
    "violet",
    "scarlet",
    "orange",
    "jungle",
    "red",
    "green",
    "blue",
]
Space = Literal["grey", Color]

GREY: Space = "grey"
COLORS: tuple[Color, ...] = get_args(Color)
SPACES: tuple[Space, ...] = get_args(Space)
NUMERALS = {1: "I", 2: "II", 3: "III", 4: "IV"}

OTHER_SPELLINGS = {"gray": "grey", "spring green": "spring-green", "spring_green": "spring-green"}


def _standard_spelling(value: object) -> object:
    return OTHER_SPELLINGS.get(value, value) if isinstance(value, str) else value


# Aliases for use in shapes. Each becomes one named enum in the OpenAPI document.
LordsLord = TypeAliasType("LordsLord", Annotated[LordColor, AnyCase])
LordsColor = TypeAliasType("LordsColor", Annotated[Color, BeforeValidator(_standard_spelling), AnyCase])
LordsSpace = TypeAliasType("LordsSpace", Annotated[Space, BeforeValidator(_standard_spelling), AnyCase])


def title(space: Space) -> str:
    return space.replace("-", " ").title()


def join_words(words: list[str], conjunction: str = "and") -> str:
    """Join words as in a sentence: "a, b and c"."""
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}" if len(words) > 1 else "".join(words)


def titles(colors: tuple[Color, ...], conjunction: str = "and") -> str:
    return join_words([title(color) for color in colors], conjunction)
