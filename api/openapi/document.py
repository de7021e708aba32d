"""What the document holds besides its operations."""

from typing import Any

from api.http.endpoint import Endpoint
from api.openapi import components
from api.openapi.refusals import Problem
from api.streams.schemas import FRAMES
from events.chain import Json

INTRODUCTION = """\
Turn-based tabletop games with histories that anyone can verify.

To play: `POST /api/v1/players` gives a token (paste it under **Authorize**). Create a match, start it, list
its legal moves and post one of them. Answers may gain fields, so ignore those that you don't know.
"""

# A route's tag is the name of its module in api/views.
TAGS = {
    "players": "Players and their tokens. There is no sign-up form.",
    "games": "The games on offer, with their options and components.",
    "matches": "Create, find and read matches.",
    "lobby": "Join, seat bots, start and resign.",
    "moves": "Play.",
    "streams": "Follow changes as they happen.",
    "talk": "Table talk, which is no part of a match's history.",
    "history": "Play again, fork a position, or withhold a text.",
    "stacks": "The card stacks of a Rainbow World.",
    "exports": "Take a history away, or have it checked.",
}

SECURITY = {
    "token": {"type": "http", "scheme": "bearer", "description": "From `POST /api/v1/players`."},
    "ticket": {
        "type": "apiKey",
        "in": "query",
        "name": "ticket",
        "description": "From `POST /api/v1/players/me/stream-tickets`. It opens streams only.",
    },
}


def finish(result: Json, generator: Any, **_: Any) -> Json:
    """drf-spectacular calls this once it has gathered the operations."""
    operations = [
        getattr(view.cls, method.lower()).operation
        for *_, method, view in generator.endpoints
        if issubclass(view.cls, Endpoint)
    ]
    bodies = [operation.body for operation in operations if operation.body]
    answered = [operation.answer for operation in operations if operation.answer]
    frames = [shape for stream in FRAMES.values() for shape in stream.values()]
    return result | {
        "info": result["info"]
        | {"description": INTRODUCTION, "license": {"name": "MIT", "identifier": "MIT"}},
        "tags": [{"name": name, "description": about} for name, about in TAGS.items()],
        "components": {
            "securitySchemes": SECURITY,
            "schemas": components.schemas(bodies, [*answered, *frames, Problem]),
        },
    }
