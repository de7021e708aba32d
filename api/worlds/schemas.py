from typing import Annotated

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Index, Page, PagedAfter, Version
from games.catalog.rainbow_world.candy import Color
from games.catalog.rainbow_world.cards import CardStatus
from games.catalog.rainbow_world.moves import MAX_TEXT_LENGTH, MAX_TOPIC_LENGTH
from games.catalog.rainbow_world.view import WorldCard
from games.engine.shapes import AnyCase, Shape, Text


class EarlierText(Shape):
    """A text that a card had before its author amended it."""

    version: int = Field(description="The event that holds this text, and the one to redact.")
    text: str | None = Field(description="`null` once redacted.")


class StackCard(WorldCard):
    """A card, and what has become of it."""

    status: CardStatus
    written_at_version: int = Field(description="The event that holds its text, and the one to redact.")
    earlier_texts: tuple[EarlierText, ...] = Field(description="Oldest first. Empty unless it was amended.")
    buried_by: int | None = Field(description="The event card that covered it, or that it was merged under.")
    buried_at_version: int | None


class StackHistory(TypedDict):
    """A stack of Rainbow World, with every card that has lain in it."""

    number: int
    topic: str | None
    cards: Annotated[list[StackCard], Field(description="Bottom first, which is in writing order.")]


class StackQuery(Shape):
    version: Version | None = Field(None, description="As the table stood then.")


class StacksQuery(StackQuery, PagedAfter):
    q: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH)] | None = Field(
        None, description="With a card that contains this text, ignoring case and accents."
    )
    topic: Annotated[Text, Field(max_length=MAX_TOPIC_LENGTH)] | None = Field(
        None, description="With this topic, ignoring case and accents."
    )
    seat: Index | None = Field(None, description="With a card by this seat.")
    color: Annotated[Color, AnyCase] | None = Field(None, description="With an event card of this color.")


class StackHistoryPage(Page):
    results: list[StackHistory]
