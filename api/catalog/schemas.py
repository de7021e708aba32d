from typing import Annotated, Any

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Page, Version
from games.engine.shapes import Level, Shape


class GameQuery(Shape):
    rules: Version | None = Field(None, description="An older version of the rules.")


class Game(TypedDict):
    id: str
    name: str
    summary: str
    credit: str
    rules: int
    rules_versions: Annotated[
        list[int], Field(description="Every version of the rules that this server has.")
    ]
    min_seats: int
    max_seats: int
    cooperative: bool
    has_automata: bool
    allows_takebacks: Annotated[bool, Field(description="Whether a match can be created with `takebacks`.")]
    bot_levels: list[Level]


class GameDetail(Game):
    """A game, with all that it takes to draw it."""

    options_schema: Annotated[dict[str, Any], Field(description="A JSON Schema of a match's `options`.")]
    refusals: Annotated[dict[str, str], Field(description="What each of the game's own error codes means.")]
    endings: Annotated[dict[str, str], Field(description="What each `outcome.reason` means.")]
    components: Any
    bot_replaces_leaver: Annotated[bool, Field(description="Whether a bot plays on for a seat that resigns.")]
    seats_can_return: Annotated[bool, Field(description="Whether a resigned seat can be taken again.")]


class GamePage(Page):
    results: list[Game]
