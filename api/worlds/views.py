"""The card-stack histories of a Rainbow World."""

import re
import unicodedata
from functools import partial
from typing import Annotated

from pydantic import Field

from api.http.endpoint import Endpoint, Operation, route
from api.matches.presenter import MatchPresenter
from api.shapes.answers import Answer, page_of
from api.shapes.queries import Cursor, PagedAfter, Version
from events.chain import Json
from games import projections, selectors
from games.catalog.rainbow_world import RAINBOW_WORLD
from games.catalog.rainbow_world.candy import Color
from games.catalog.rainbow_world.cards import CardStatus
from games.catalog.rainbow_world.moves import MAX_TEXT_LENGTH, MAX_TOPIC_LENGTH
from games.catalog.rainbow_world.view import WorldCard
from games.engine.shapes import AnyCase, Refusal, Shape, Text
from games.worlds import stacks

# Latin, Greek and Cyrillic accents, and the optional vowel points of Hebrew and Arabic. In other scripts a
# combining mark makes another letter.
ACCENTS = re.compile("[\u0300-\u036f\u0591-\u05bd\u05c1\u05c2\u064b-\u0652]")
# Letters that Unicode does not take apart, and the apostrophe that phones type.
LOOKALIKES = str.maketrans("øłđħı’", "oldhi'")


class StackCard(WorldCard, Answer):
    """A card, and what has become of it."""

    status: CardStatus
    written_at_version: int = Field(description="The event that holds its text, and the one to redact.")
    buried_by: int | None = Field(description="The event card that covered it, or that it was merged under.")
    buried_at_version: int | None


class StackHistory(Answer):
    """A stack of Rainbow World, with every card that has lain in it."""

    number: int
    topic: str | None
    cards: list[StackCard] = Field(description="Bottom first, which is in writing order.")


class StackQuery(Shape):
    version: Version | None = Field(None, description="As the table stood then.")


class StacksQuery(StackQuery, PagedAfter):
    q: Annotated[Text, Field(max_length=MAX_TEXT_LENGTH)] | None = Field(
        None, description="With a card that contains this text, ignoring case and accents."
    )
    topic: Annotated[Text, Field(max_length=MAX_TOPIC_LENGTH)] | None = Field(
        None, description="With this topic, ignoring case and accents."
    )
    seat: Cursor | None = Field(None, description="With a card by this seat.")
    color: Annotated[Color, AnyCase] | None = Field(None, description="With an event card of this color.")


def _folded(text: str) -> str:
    bare = ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold()).translate(LOOKALIKES)
    return " ".join(unicodedata.normalize("NFC", bare).split())


def _filtered(histories: list[stacks.History], query: StacksQuery) -> list[stacks.History]:
    words, topic = _folded(query.q or ""), _folded(query.topic or "")

    def is_sought(card: Json) -> bool:
        return (
            query.seat in (None, card["seat"])
            and query.color in (None, card["color"])
            and (not words or words in _folded(card["text"] or ""))
        )

    return [
        stack
        for stack in histories
        if stack.number > query.after
        and (not topic or topic == _folded(stack.topic or ""))
        and any(map(is_sought, stack.cards))
    ]


def _histories(scene: MatchPresenter, version: int | None) -> list[stacks.History]:
    if scene.game.id != RAINBOW_WORLD.id:
        raise Refusal("not_found", f"{scene.game.name} has no stacks of cards.")
    if version is None:
        return stacks.stored(scene.table.id)
    then = selectors.table_at(scene.loaded, version)
    return stacks.recalled(then, partial(projections.texts, scene.game, scene.table))


class Stacks(Endpoint):
    @Operation("list_stacks", query=StacksQuery, answer=page_of(StackHistory), needs_token=False)
    def get(self, id: str, query: StacksQuery) -> Json:
        """List a Rainbow World's stacks with all their cards. `q`, `seat` and `color` must fit one card."""
        found = _filtered(_histories(self.scene(id), query.version), query)
        results = [stack._asdict() for stack in found[: query.limit]]
        if len(found) <= query.limit:
            return self.page(results)
        return self.page(results, after=results[-1]["number"])


class OneStack(Endpoint):
    @Operation("get_stack", query=StackQuery, answer=StackHistory, needs_token=False)
    def get(self, id: str, number: int, query: StackQuery) -> Json:
        """Get one stack of a Rainbow World. An absorbed stack's number leads to the merged one."""
        for stack in _histories(self.scene(id), query.version):
            if any((card["number"], card["kind"]) == (number, "fact") for card in stack.cards):
                return stack._asdict()
        raise Refusal("not_found", "This match has no such stack.")


routes = [
    route("matches/<id:id>/stacks", Stacks),
    route("matches/<id:id>/stacks/<int:number>", OneStack),
]
