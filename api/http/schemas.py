"""The parts that the schemas of several features share."""

from datetime import datetime
from typing import Annotated, Any, Generic, TypeVar

from pydantic import ConfigDict, Field, PlainSerializer, WithJsonSchema

from events.chain import timestamp
from games.engine.shapes import Shape

MAX_VERSION = 2**31 - 10_000

Id = Annotated[str, WithJsonSchema({"format": "uuid", "type": "string"})]
Time = Annotated[
    datetime, PlainSerializer(timestamp), WithJsonSchema({"format": "date-time", "type": "string"})
]
Version = Annotated[int, Field(ge=1, le=MAX_VERSION)]
Index = Annotated[int, Field(ge=0, le=MAX_VERSION)]

Item = TypeVar("Item", bound=Shape)


class ResponseShape(Shape):
    """A response's body. The view returns an instance, and the OpenAPI document describes the class."""

    model_config = ConfigDict(json_schema_serialization_defaults_required=False)


def omitted_if_none(description: str) -> Any:
    """For a field of the type `X | SkipJsonSchema[None]`, which is then optional and never null."""
    return Field(None, description=description, exclude_if=lambda value: value is None)


class Empty(ResponseShape):
    """An object without fields."""


class Page(ResponseShape, Generic[Item]):
    results: list[Item]
    next: str | None = Field(description="The URL of the next page.")


class Paged(Shape):
    limit: int = Field(100, ge=1, le=1000, description="The most results on a page.")


class PagedAfter(Paged):
    after: Index = Field(0, description="Start after this version or number.")
