"""What the frames of each stream carry as `data`, by the frame's `event`."""

from typing import Literal
from uuid import UUID

from pydantic import BaseModel, Field

from api.shapes.answers import Answer, Empty, Event, Match, Summary


class ChatFrame(Answer):
    """The table talk has changed."""

    after: int = Field(description="Fetch the messages after this number, and replace those that you hold.")


class EndFrame(Answer):
    """The match is over, and the server closes the stream."""

    version: int


class GoneFrame(Answer):
    """The reader has lost a match, or the token."""

    match: UUID | None
    reason: Literal["removed", "unauthenticated"]


# By operation.
FRAMES: dict[str, dict[str, type[BaseModel]]] = {
    "stream_match": {
        "event": Event,
        "match": Match,
        "chat": ChatFrame,
        "ping": Empty,
        "end": EndFrame,
        "gone": GoneFrame,
    },
    "stream_me": {"summary": Summary, "synced": Empty, "ping": Empty, "gone": GoneFrame},
}
