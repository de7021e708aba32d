"""The query string of a stream, and the `data` of its frames."""

from typing import Literal

from pydantic import Field

from api.http.schemas import Empty, Id, Index, ResponseShape
from api.matches.schemas.requests import WithLegalMoves
from api.matches.schemas.responses import Event, Match, Summary


class StreamQuery(WithLegalMoves):
    after: Index | None = Field(
        None, description="Resume after this version. `Last-Event-ID` overrides it. By default, the present."
    )


class ChatFrame(ResponseShape):
    """The chat has changed."""

    after: int = Field(description="Fetch the messages after this number, and replace those that you hold.")


class EndFrame(ResponseShape):
    """The match is over, and the server closes the stream."""

    version: int


class GoneFrame(ResponseShape):
    """The reader has lost a match, or the token."""

    match: Id | None
    reason: Literal["removed", "unauthenticated"]


# By the frame's `event`.
MATCH_FRAMES: dict[str, type[ResponseShape]] = {
    "event": Event,
    "match": Match,
    "chat": ChatFrame,
    "ping": Empty,
    "end": EndFrame,
    "gone": GoneFrame,
}
PLAYER_FRAMES: dict[str, type[ResponseShape]] = {
    "summary": Summary,
    "synced": Empty,
    "ping": Empty,
    "gone": GoneFrame,
}
