from typing import Annotated, Literal, Self
from uuid import UUID

from pydantic import BeforeValidator, Field, StrictInt, model_validator
from typing_extensions import TypedDict

from api.http.schemas import MAX_VERSION, Id, IsBot, Page, Time
from games.engine.shapes import AnyCase, Shape, Text

# For each kind of report, the field that says which one of the match is meant.
TARGET_FIELDS = {"message": "message", "card": "version", "name": "player", "title": None}


def _trimmed(value: object) -> object:
    return value.strip() or None if isinstance(value, str) else value


# A blank one counts as absent.
Remark = Annotated[Annotated[Text, Field(max_length=500)] | None, BeforeValidator(_trimmed)]
GivenId = Annotated[UUID, BeforeValidator(_trimmed)]


class NewReport(Shape):
    kind: Annotated[Literal["message", "card", "name", "title"], AnyCase] = Field(
        description="`card` is any free text in the log. `title` includes the description."
    )
    match: GivenId = Field(description="The match in which you saw it.")
    message: GivenId | None = Field(None, description="For a message, its id.")
    version: StrictInt | None = Field(
        None, ge=1, le=MAX_VERSION, description="For a card, the event that holds its text."
    )
    player: GivenId | None = Field(None, description="For a name, the id of its player.")
    comment: Remark = Field(None, description="For staff alone.")

    @model_validator(mode="after")
    def _names_one_thing(self) -> Self:
        for kind, field in TARGET_FIELDS.items():
            if field and (getattr(self, field) is None) == (kind == self.kind):
                verb = "must name the" if kind == self.kind else "can't name a"
                raise ValueError(f"A report of a {self.kind} {verb} {field}.")
        return self


class Report(TypedDict):
    """The receipt for a report."""

    id: Id
    created_at: Time
    closed_at: Annotated[
        Time | None, Field(description="Set if you reported this before, and it was closed.")
    ]


class WithReason(Shape):
    reason: Remark = Field(None, description="Why you act as staff, for the record that staff keep.")


class NewBlock(Shape):
    player: GivenId


class BlockedPlayer(TypedDict):
    id: Id
    name: str
    is_bot: IsBot


class Block(TypedDict):
    player: BlockedPlayer
    created_at: Time


class BlockPage(Page):
    results: list[Block]
