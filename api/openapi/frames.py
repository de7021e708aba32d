"""The frames of each stream, as a union that is tagged by `event`."""

from api.http.operation import Operation
from api.openapi import games
from api.openapi.definitions import ref
from api.streams.schemas import MATCH_FRAMES, PLAYER_FRAMES
from events.chain import Json

# By a stream's operation, the name of its union and the shape of each frame's `data`.
UNIONS = {"stream_match": ("MatchFrame", MATCH_FRAMES), "stream_me": ("PlayerFrame", PLAYER_FRAMES)}
MEANINGS = {
    "event": "One event, as this reader may see it. None is skipped or repeated.",
    "match": "The reader's Match, once the stream has caught up and after each change.",
    "patch": "With `?patches=true`, it replaces every `match` frame but the first of a connection.",
    "chat": "The table talk has changed.",
    "ping": "Sent every 10 seconds. After 30 seconds without a frame, reconnect.",
    "end": "The match is over, and the server closes the stream.",
    "gone": "The reader has lost a match, or their token or share has ended.",
    "summary": "One of the player's matches: first each unfinished one, and then any that changes.",
    "synced": "The first summaries have been sent.",
}


def response(operation: Operation) -> Json:
    """`x-itemSchema` is the `itemSchema` of OpenAPI 3.2."""
    union, shapes = UNIONS[operation.id]
    listed = "\n".join(
        f"- `{event}` ({shape.__name__}): {MEANINGS[event]}" for event, shape in shapes.items()
    )
    media = {
        "schema": {"type": "string"},
        "x-itemSchema": ref(union),
        "x-frames": {event: ref(shape.__name__) for event, shape in shapes.items()},
    }
    return {
        "description": f"Server-sent events, each a `{union}`, with this JSON as `data`:\n{listed}",
        "content": {operation.media_type: media},
    }


def schemas() -> Json:
    found = {}
    for union, shapes in UNIONS.values():
        members = {event: union + event.title() for event in shapes}
        found[union] = {"description": "A frame whose `data` has been parsed."} | games.union(
            "event", members
        )
        for event, name in members.items():
            found[name] = {
                "type": "object",
                "description": MEANINGS[event],
                "properties": {
                    "event": {"const": event, "type": "string"},
                    "data": ref(shapes[event].__name__),
                },
                "required": ["event", "data"],
            }
    return found
