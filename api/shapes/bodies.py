"""Request bodies, other than moves."""

import unicodedata
from typing import Annotated, Any

from pydantic import AfterValidator, Field, StrictBool, StrictInt

from api.shapes.queries import MAX_VERSION
from games.engine.lifecycle import Visibility
from games.engine.shapes import AnyCase, Level, Shape, Text

THIRTY_DAYS = 30 * 24 * 3600


def _on_one_line(text: str) -> str:
    line = " ".join(text.split())
    kinds = {unicodedata.category(character) for character in line}
    if "Cc" in kinds:
        raise ValueError("Leave out control characters.")
    if kinds <= {"Cf", "Zs"}:
        raise ValueError("Use at least one character that can be seen.")
    return line


Name = Annotated[Text, Field(max_length=40), AfterValidator(_on_one_line)]


class PlayerName(Shape):
    name: Name = Field(examples=["Ada"])


class NewToken(Shape):
    label: Name | None = Field(None, description="What it is for.", examples=["phone"])


class NewMatch(Shape):
    game: Annotated[str, AnyCase] = Field(description="A game's id.", examples=["rainboard"])
    options: dict[str, Any] | None = Field(None, description="As the game's `options_schema` describes.")
    max_seats: StrictInt | None = Field(
        None, ge=1, le=100, description="By default, the most that the game has."
    )
    bots: list[Level] = Field([], max_length=100)
    visibility: Visibility = "private"
    turn_seconds: StrictInt | None = Field(
        None, ge=5, le=THIRTY_DAYS, description="A clock on each decision."
    )
    play: StrictBool = Field(True, description="False leaves the host without a seat, to watch.")
    seed: str | None = Field(None, description="Makes the dice and the bots repeat, for a frontend's tests.")


class WithEntropy(Shape):
    entropy: str | None = Field(
        None,
        max_length=256,
        description="Mixed into the dice, so that the server can't choose them. It is public.",
    )


class JoinByCode(WithEntropy):
    code: str = Field(max_length=64, examples=["7KQ2-M9XD"])


class NewBot(Shape):
    level: Level


class AtVersion(Shape):
    version: StrictInt = Field(ge=1, le=MAX_VERSION)
