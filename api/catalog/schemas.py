from typing import Any

from pydantic import Field

from api.http.schemas import Page, ResponseShape, Version
from games.engine.shapes import Level, Shape


class GameQuery(Shape):
    rules: Version | None = Field(None, description="An older version of the rules.")


class Game(ResponseShape):
    id: str
    name: str
    summary: str
    credit: str
    rules: int
    rules_versions: list[int] = Field(description="Every version of the rules that this server has.")
    min_seats: int
    max_seats: int
    cooperative: bool
    has_automata: bool
    bot_levels: list[Level]


class GameDetail(Game):
    """A game, with all that it takes to draw it."""

    options_schema: dict[str, Any] = Field(description="A JSON Schema of a match's `options`.")
    refusals: dict[str, str] = Field(description="What each of the game's own error codes means.")
    endings: dict[str, str] = Field(description="What each `outcome.reason` means.")
    components: Any


class GamePage(Page[Game]):
    pass
