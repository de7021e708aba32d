"""The problems that an operation can answer with."""

import json

from pydantic import Field

from api.http import problems
from api.http.endpoint import Operation
from api.openapi.components import ref
from api.shapes import answers
from events.chain import Json
from games import catalog
from games.engine.shapes import Refusal

MEANINGS = {
    "malformed": "The request can't be read, or its body is not JSON.",
    "invalid": "A field is wrong, missing or unknown.",
    "unauthenticated": "The token is missing, unknown or deleted.",
    "not_seated": "Only someone with a seat may do this.",
    "not_host": "Only the host, or whoever it belongs to, may do this.",
    "not_found": "There is no such thing, or you may not see it.",
    "not_acceptable": "`Accept` rules out what this route answers with.",
    "request_timeout": "The request did not arrive in time.",
    "stale_version": "The match is not at `expected_version`.",
    "not_your_turn": "The match is waiting for another seat.",
    "not_active": "The match has not started, or is over.",
    "already_started": "The match has left its lobby.",
    "match_full": "No seat is free.",
    "too_few_players": "More seats must be taken first.",
    "too_many_matches": "You have too many unfinished matches.",
    "too_many_tokens": "You have too many tokens.",
    "not_finished": "The match must be over first.",
    "too_large": "The body is too large.",
    "unsupported_media_type": "The body is not `application/json`.",
    "too_many_moves": "Your seat has made the most moves that a match allows.",
    "idempotency_key_reused": "This key was used with another body.",
    "throttled": "You have reached a rate or a limit.",
    "headers_too_large": "The URL and headers are too large.",
    "internal": "The server has failed.",
    "unavailable": "The server is busy or stopping, or can't use its database.",
}

RETRY_AFTER = {
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
}
HEADERS = {
    401: {"WWW-Authenticate": {"description": "`Bearer`.", "required": True, "schema": {"type": "string"}}},
    429: RETRY_AFTER,
    503: RETRY_AFTER,
}


class FieldError(answers.Answer):
    field: str = Field(description="Its path, as in `options.win`. Empty for the body as a whole.")
    message: str


class Problem(answers.Answer):
    """An error, as RFC 9457 describes."""

    type: str
    title: str
    status: int
    code: str = Field(description="What to branch on. Each response lists its codes, also in `x-codes`.")
    detail: str = Field(description="A sentence that you can show to a player.")
    errors: list[FieldError] = Field([], description="Only with `invalid`.")


def responses(operation: Operation, path: str, method: str, reads_token: bool) -> Json:
    meanings = [(code, MEANINGS[code]) for code in _codes(operation, path, method, reads_token)]
    if operation.body is answers.Move:
        meanings += [
            (code, f"({game.name}) {meaning}")
            for game in catalog.all_versions()
            for code, meaning in game.refusals.items()
        ]
    by_status: dict[int, list[tuple[str, str]]] = {}
    for code, meaning in dict.fromkeys(meanings):
        by_status.setdefault(problems.STATUS.get(code, 422), []).append((code, meaning))
    return {str(status): _response(status, by_status[status]) for status in sorted(by_status)}


def _codes(operation: Operation, path: str, method: str, reads_token: bool) -> list[str]:
    # A key is bound to its body, so even a route that takes no body reads it.
    reads_body = bool(operation.body) or operation.takes_idempotency_key
    applies = {
        "unauthenticated": reads_token,
        "not_found": "{" in path,
        "stale_version": operation.query and "expected_version" in operation.query.model_fields,
        "too_large": reads_body,
        "unsupported_media_type": reads_body,
        "idempotency_key_reused": operation.takes_idempotency_key,
        # Writes are rated, and so are guesses at invite codes.
        "throttled": method != "GET" or "{code}" in path,
    }
    anywhere = (
        "invalid",
        "malformed",
        "not_acceptable",
        "request_timeout",
        "headers_too_large",
        "internal",
        "unavailable",
    )
    return [*operation.refusals, *anywhere, *(code for code in applies if applies[code])]


def _response(status: int, meanings: list[tuple[str, str]]) -> Json:
    example = json.loads(problems.problem(Refusal(*meanings[0])).content)
    return {
        "description": "\n".join(f"- `{code}`: {meaning}" for code, meaning in meanings),
        **({"headers": HEADERS[status]} if status in HEADERS else {}),
        "content": {problems.MEDIA_TYPE: {"schema": ref(Problem), "example": example}},
        "x-codes": list(dict.fromkeys(code for code, _ in meanings)),
    }
