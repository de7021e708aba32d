"""The problems that an operation can answer with."""

import json

from api.http import problems
from api.http.error_codes import ERROR_CODES, listed_facts, status_of
from api.http.operation import Operation
from api.matches.schemas.responses import Move
from api.openapi.definitions import ref
from events.chain import Json
from games import catalog
from games.engine.shapes import Refusal

RETRY_AFTER = {
    "Retry-After": {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}
}
HEADERS = {
    401: {"WWW-Authenticate": {"description": "`Bearer`.", "required": True, "schema": {"type": "string"}}},
    429: RETRY_AFTER,
    503: RETRY_AFTER,
}


def responses(operation: Operation, path: str, method: str, reads_token: bool) -> Json:
    meanings = [(code, ERROR_CODES[code].meaning) for code in _codes(operation, path, method, reads_token)]
    if operation.body is Move:
        meanings += [
            (code, f"({game.name}) {meaning}")
            for game in catalog.all_versions()
            for code, meaning in game.refusals.items()
        ]
    by_status: dict[int, list[tuple[str, str]]] = {}
    for code, meaning in dict.fromkeys(meanings):
        by_status.setdefault(status_of(code), []).append((code, meaning))
    described = {str(status): _response(status, by_status[status]) for status in sorted(by_status)}
    if operation.body is Move:
        _add_facts_of_games(described)
    return described


def _add_facts_of_games(described: Json) -> None:
    """The facts of the API's own codes are listed once, in the schema Problem."""
    for game in catalog.all_versions():
        for code, facts in game.refusal_facts.items():
            for response in described.values():
                if code in response["x-codes"]:
                    response.setdefault("x-facts", {}).setdefault(code, {}).update(facts)
    for response in described.values():
        if "x-facts" in response:
            response["description"] += f"\n\nTheir `facts`:\n\n{listed_facts(response['x-facts'])}"


def _codes(operation: Operation, path: str, method: str, reads_token: bool) -> list[str]:
    # A key is bound to its body, so even a route that takes no body reads it.
    reads_body = bool(operation.body) or operation.takes_idempotency_key
    applies = {
        "unauthenticated": reads_token,
        "banned": reads_token,
        # A share's token passes only where a match is read and no token is needed.
        "forbidden": reads_token and (operation.needs_token or "/matches/{id}" not in path),
        "not_found": "{" in path,
        "stale_version": operation.query and "expected_version" in operation.query.model_fields,
        "too_large": reads_body,
        "unsupported_media_type": reads_body,
        "idempotency_key_reused": operation.takes_idempotency_key,
        "throttled": method != "GET",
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
        "content": {problems.MEDIA_TYPE: {"schema": ref("Problem"), "example": example}},
        "x-codes": list(dict.fromkeys(code for code, _ in meanings)),
    }
