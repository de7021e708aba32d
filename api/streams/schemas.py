"""The query string of a stream, and the `data` of its frames."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from api.http.schemas import Empty, Id, Index
from api.matches.schemas.requests import WithPatches
from api.matches.schemas.responses import Event, Match, MatchPatch, Summary


class StreamQuery(WithPatches):
    after: Index | None = Field(
        None, description="Resume after this version. `Last-Event-ID` overrides it. By default, the present."
    )
    background: bool = Field(
        False, description="Nobody is looking, as in a hidden tab. The stream then holds back no notice."
    )


class ChatFrame(TypedDict):
    """The chat has changed."""

    after: Annotated[
        int, Field(description="Fetch the messages after this number, and replace those that you hold.")
    ]


class EndFrame(TypedDict):
    """The match is over, and the server closes the stream."""

    version: int


class GoneFrame(TypedDict):
    """The reader has lost a match, or their token or share has ended."""

    match: Id | None
    reason: Literal["removed", "unauthenticated"]


# By the frame's `event`.
MATCH_FRAMES: dict[str, type] = {
    "event": Event,
    "match": Match,
    "patch": MatchPatch,
    "chat": ChatFrame,
    "ping": Empty,
    "end": EndFrame,
    "gone": GoneFrame,
}
PLAYER_FRAMES: dict[str, type] = {
    "summary": Summary,
    "synced": Empty,
    "ping": Empty,
    "gone": GoneFrame,
}
