"""The parts that the schemas of several features share.

A request is a Shape, which validates it. A response is a TypedDict: mypy checks the view against the same
declaration that the OpenAPI document describes, at no cost for each request.
"""

from typing import Annotated, Any

from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from games.engine.shapes import Shape

MAX_VERSION = 2**31 - 10_000

Id = Annotated[str, WithJsonSchema({"format": "uuid", "type": "string"})]
# As `events.chain.timestamp` writes it.
Time = Annotated[str, WithJsonSchema({"format": "date-time", "type": "string"})]
Day = Annotated[str, WithJsonSchema({"format": "date", "type": "string"})]
Version = Annotated[int, Field(ge=1, le=MAX_VERSION)]
Index = Annotated[int, Field(ge=0, le=MAX_VERSION)]
IsBot = Annotated[bool, Field(description="Whether the player is marked as a program: an outside bot.")]
Facts = Annotated[
    dict[str, Any],
    Field(description="The numbers, names and times in the sentence. Ignore those that you don't know."),
]


class Empty(TypedDict):
    """An object without fields."""


class Page(TypedDict):
    next: Annotated[str | None, Field(description="The URL of the next page.")]


class Paged(Shape):
    limit: int = Field(100, ge=1, le=1000, description="The most results on a page.")


class PagedAfter(Paged):
    after: Index = Field(0, description="Start after this version or number.")
