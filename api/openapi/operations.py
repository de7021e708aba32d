"""One operation of the document: its parameters, headers, security and responses."""

import inspect
import re
from collections.abc import Mapping
from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from drf_spectacular.openapi import AutoSchema

from api.accounts.authentication import BearerAuthentication, TicketAuthentication
from api.http.endpoint import Endpoint
from api.http.idempotency import MAX_KEY_LENGTH
from api.http.operation import JSON, Operation
from api.openapi import components, frames, refusals
from api.openapi.definitions import ref
from api.openapi.document import SECURITY
from events.chain import Json

TEXT = {"type": "string"}
PATH_TYPES = {"id": TEXT | {"format": "uuid"}, "int": {"type": "integer", "minimum": 0}}
SCHEMES = {BearerAuthentication: "token", TicketAuthentication: "ticket"}
IDEMPOTENCY_KEY = {
    "description": "Any text that is new for this request, such as a UUID. Send it again with every retry.",
    "schema": TEXT | {"maxLength": MAX_KEY_LENGTH},
}
REPLAY_HEADER = {"Idempotent-Replay": "`true` if an earlier request with this key did the work."}


class BearerScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    """Lets drf-spectacular describe the security of a plain DRF view."""

    target_class = BearerAuthentication
    name = "token"

    def get_security_definition(self, auto_schema: AutoSchema) -> Json:
        return SECURITY["token"]


class Schema(AutoSchema):
    """Describes an Endpoint from its Operations, and leaves any other view to drf-spectacular."""

    def get_operation(
        self, path: str, path_regex: str, path_prefix: str, method: str, registry: Any
    ) -> Json | None:
        if not isinstance(self.view, Endpoint):
            return super().get_operation(path, path_regex, path_prefix, method, registry)
        handler = getattr(self.view, method.lower())
        operation: Operation = handler.operation
        summary, *rest = re.split(r"(?<=\.)\s+", inspect.getdoc(handler) or "", maxsplit=1)
        security: list[Json] = [{SCHEMES[type(each)]: []} for each in self.view.get_authenticators()]
        described = {
            "operationId": operation.id,
            "tags": [self.view.tag],
            "summary": summary.removesuffix(".").replace("`", ""),
            "description": "".join(rest),
            "parameters": [*_path_parameters(self.view, path_regex), *_other_parameters(operation)],
            "requestBody": _body(operation),
            "responses": {str(operation.status): _success(operation)}
            | _empty_responses(operation)
            | refusals.responses(operation, path, method, reads_token=bool(security)),
        }
        if security and not operation.needs_token:
            security.append({})
        return {key: value for key, value in described.items() if value} | {"security": security}


def _headers(descriptions: Mapping[str, str]) -> Json:
    return {name: {"description": about, "schema": TEXT} for name, about in descriptions.items()}


def _path_parameters(view: Endpoint, pattern: str) -> list[Json]:
    return [
        {"name": name, "in": "path", "required": True, "schema": PATH_TYPES.get(kind, TEXT)}
        | {"description": view.path_parameters[name]}
        for kind, name in re.findall(r"<(?:(\w+):)?(\w+)>", pattern)
    ]


def _other_parameters(operation: Operation) -> list[Json]:
    in_query = components.parameters(operation.query) if operation.query else []
    headers = {"Idempotency-Key": IDEMPOTENCY_KEY} if operation.takes_idempotency_key else {}
    headers |= _headers(operation.request_headers)
    return [*in_query, *({"name": name, "in": "header"} | each for name, each in headers.items())]


def _body(operation: Operation) -> Json | None:
    if operation.body is None:
        return None
    required = bool(operation.body.model_json_schema().get("required"))
    return {"required": required, "content": {JSON: {"schema": ref(operation.body.__name__)}}}


def _success(operation: Operation) -> Json:
    response: Json = {"description": "Done."}
    if shape := operation.response:
        content = {JSON: {"schema": ref(shape.__name__)}}
        response = {"description": shape.__doc__ or "Done.", "content": content}
    elif operation.frames:
        response = frames.response(operation)
    elif operation.media_type != JSON:
        texts = {media_type: {"schema": TEXT} for media_type in operation.media_types}
        response = {"description": "Text in UTF-8.", "content": texts}
    headers = {**operation.response_headers, **(REPLAY_HEADER if operation.takes_idempotency_key else {})}
    return response | ({"headers": _headers(headers)} if headers else {})


def _empty_responses(operation: Operation) -> Json:
    headers = {"headers": _headers(operation.response_headers)} if operation.response_headers else {}
    return {
        str(status): {"description": about} | headers for status, about in operation.empty_responses.items()
    }
