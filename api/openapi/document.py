"""The parts of the document besides its operations."""

from typing import Any

from api.http.endpoint import Endpoint
from api.openapi import components, frames, walkthrough, webhooks
from api.openapi.definitions import PREFIX
from events.chain import Json

INTRODUCTION = """\
Turn-based tabletop games with histories that anyone can verify. Answers may gain fields, so ignore those that
you don't know.
"""

# The sections of the document, in order. A view names its own as `tag`.
TAGS = {
    "players": "Players and their tokens. There is no sign-up form.",
    "sign-in": "Get back to a player from another device, and link ways of doing so.",
    "notices": "Hear of turns and invitations by push or by mail.",
    "queue": "Be seated with others of a near rating.",
    "moderation": "Report words to staff, and block players.",
    "server": "The features that this server has turned on, and the keys that it signs with.",
    "games": "The games on offer, with their options and components.",
    "matches": "Create, find and read matches.",
    "lobby": "Join, seat bots, start and resign.",
    "moves": "Play.",
    "ratings": "Results, profiles and leaderboards.",
    "streams": "Follow changes as they happen.",
    "talk": "Table talk, which is no part of a match's history.",
    "history": "Play again, fork a position, or withhold a text.",
    "stacks": "The card stacks of a world.",
    "shares": "Let someone who does not play, such as a referee, read one match.",
    "exports": "Take a history away, or have it checked.",
    "webhooks": "What the server posts to `TABLETOP_WEBHOOK_URL`, for the types in `TABLETOP_WEBHOOK_KINDS`.",
}

SECURITY = {
    "token": {
        "type": "http",
        "scheme": "bearer",
        "description": "From `POST /api/v1/players` or, to read one match, from its `shares`.",
    },
    "ticket": {
        "type": "apiKey",
        "in": "query",
        "name": "ticket",
        "description": "From `POST /api/v1/players/me/stream-tickets`. It opens streams only.",
    },
}


def finish(result: Json, generator: Any, **_: Any) -> Json:
    """drf-spectacular calls this after it has gathered the operations."""
    operations = [
        getattr(view.cls, method.lower()).operation
        for *_, method, view in generator.endpoints
        if issubclass(view.cls, Endpoint)
    ]
    of_serializers = result.get("components", {}).get("schemas", {})
    made = of_serializers | frames.schemas()
    schemas = made | components.schemas(operations, reserved=made)
    _name_enums(result["paths"], components.enums_of(operations))
    moves = result["paths"]["/api/v1/matches/{id}/moves"]["post"]["requestBody"]["content"]
    moves["application/json"]["examples"] = _move_examples(schemas)
    steps = walkthrough.add_examples(result["paths"])
    return result | {
        "info": result["info"]
        | {"description": INTRODUCTION + steps, "license": {"name": "MIT", "identifier": "MIT"}},
        "tags": [{"name": name, "description": about} for name, about in TAGS.items()],
        "webhooks": webhooks.described(),
        "components": {"securitySchemes": SECURITY, "schemas": dict(sorted(schemas.items()))},
    }


def _name_enums(paths: Json, enums: components.Enums) -> None:
    for methods in paths.values():
        for operation in methods.values():
            for parameter in operation.get("parameters", ()):
                parameter["schema"] = components.with_named_enum(parameter["schema"], enums)


def _move_examples(schemas: Json) -> Json:
    members = {
        tag: schemas[target.removeprefix(PREFIX)]
        for tag, target in schemas["Move"]["discriminator"]["mapping"].items()
    }
    return {tag: {"value": member["examples"][0]} for tag, member in members.items() if "examples" in member}
