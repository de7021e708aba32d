"""One operation of the document: its parameters, headers, security and answers."""

import inspect
import re
from typing import Any

from drf_spectacular.openapi import AutoSchema

from api.http.endpoint import JSON, MAX_KEY_LENGTH, Endpoint, Operation
from api.openapi import components, refusals
from api.openapi.components import ref
from api.shapes import answers
from api.streams.schemas import FRAMES
from events.chain import Json

TEXT = {"type": "string"}
PATH_TYPES = {
    "id": {"type": "string", "format": "uuid"},
    "int": {"type": "integer", "minimum": 0},
    "str": TEXT,
}
PATH_NAMES = {
    "id": "The match's id.",
    "game": "A game's id.",
    "code": "An invite code, in any case, with or without its dash.",
    "seat": "The seat's number, from 0.",
    "number": "The stack's number.",
    "token": "The token's id, not its secret.",
    "message": "The message's id.",
}


def _header(description: str, schema: Json = TEXT) -> Json:
    return {"description": description, "schema": schema}


IDEMPOTENCY_KEY = _header(
    "Any text that is new for this request, such as a UUID. Send it again with every retry.",
    TEXT | {"maxLength": MAX_KEY_LENGTH},
)
ETAG = _header("Send it as `If-None-Match`.")

# By operation, the headers and the answers without a body that only it has.
REQUEST_HEADERS = {
    "get_match": {"If-None-Match": _header("The `ETag` of the answer that you hold.")},
    "make_move": {"Prefer": _header("`return=minimal` leaves the match out of the answer.")},
    "stream_match": {
        "Last-Event-ID": _header("Resume after this version. `EventSource` sends it by itself.")
    },
}
RESPONSE_HEADERS = {
    "get_match": {"ETag": ETAG},
    "make_move": {"Preference-Applied": _header("`return=minimal`, if you asked for it.")},
}
BODILESS: dict[str, Json] = {
    "get_match": {"304": {"description": "Nothing has changed.", "headers": {"ETag": ETAG}}},
    "stream_match": {"204": {"description": "The match is over, and you have all of its events."}},
}


class Schema(AutoSchema):
    """Reads a handler's Operation, where drf-spectacular would look for serializers."""

    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: Any
    ) -> Json | None:
        if not isinstance(self.view, Endpoint):
            return None
        handler = getattr(self.view, method.lower())
        operation: Operation = handler.operation
        summary, *rest = re.split(r"(?<=\.)\s+", inspect.getdoc(handler) or "", maxsplit=1)
        reads_token = bool(self.view.get_authenticators())
        described = {
            "operationId": operation.id,
            "tags": [_tag(handler.__module__)],
            "summary": summary.removesuffix(".").replace("`", ""),
            "description": "".join(rest),
            "parameters": _parameters(operation, path_regex),
            "requestBody": _body(operation),
            "responses": {str(operation.status): _success(operation)}
            | BODILESS.get(operation.id, {})
            | refusals.responses(operation, path, method, reads_token),
        }
        security = _security(operation) if reads_token else []
        return {key: value for key, value in described.items() if value} | {"security": security}


def _tag(module: str) -> str:
    name = module.removesuffix(".views").rpartition(".")[2]
    return {"accounts": "players", "catalog": "games", "chat": "talk", "worlds": "stacks"}.get(name, name)


def _security(operation: Operation) -> list[Json]:
    ways: list[Json] = [{"token": []}]
    if operation.takes_ticket:
        ways.append({"ticket": []})
    return ways if operation.needs_token else [*ways, {}]


def _parameters(operation: Operation, pattern: str) -> list[Json]:
    in_path = [
        {"name": name, "in": "path", "required": True, "schema": PATH_TYPES[kind]}
        | {"description": PATH_NAMES[name]}
        for kind, name in re.findall(r"<(\w+):(\w+)>", pattern)
    ]
    in_query = components.parameters(operation.query) if operation.query else []
    headers = {"Idempotency-Key": IDEMPOTENCY_KEY} if operation.takes_idempotency_key else {}
    headers |= REQUEST_HEADERS.get(operation.id, {})
    return [*in_path, *in_query, *({"name": name, "in": "header"} | each for name, each in headers.items())]


def _body(operation: Operation) -> Json | None:
    if operation.body is None:
        return None
    content: Json = {"schema": ref(operation.body)}
    if operation.body is answers.Move:
        recorded = components.examples()
        content["examples"] = {
            name: {"value": recorded[shape.__name__][0]}
            for name, shape in answers.MOVES.items()
            if shape.__name__ in recorded
        }
    required = any(field.is_required() for field in operation.body.model_fields.values())
    return {"required": required, "content": {JSON: content}}


def _success(operation: Operation) -> Json:
    headers = dict(RESPONSE_HEADERS.get(operation.id, {}))
    if operation.takes_idempotency_key:
        headers["Idempotent-Replay"] = _header("`true` if an earlier request with this key did the work.")
    if operation.status == 201 and operation.answer is answers.Match:
        headers["Location"] = _header("The path of the new match.")
    response: Json = {"description": "Done."}
    if operation.answer:
        about = operation.answer.__doc__ or "Done."
        response = {"description": about, "content": {JSON: {"schema": ref(operation.answer)}}}
    elif frames := FRAMES.get(operation.id):
        listed = "\n".join(f"- `{event}`: {shape.__name__}" for event, shape in frames.items())
        content = {"schema": TEXT, "x-frames": {event: ref(shape) for event, shape in frames.items()}}
        response = {
            "description": f"Server-sent events. By `event`, each `data` is this JSON:\n{listed}",
            "content": {operation.media_type: content},
        }
    elif operation.media_type != JSON:
        response = {"description": "Text in UTF-8.", "content": {operation.media_type: {"schema": TEXT}}}
    return response | ({"headers": headers} if headers else {})
