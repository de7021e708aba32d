"""The base class of this project's views."""

from collections.abc import Mapping, Sequence
from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import cached_property
from rest_framework.request import Request
from rest_framework.views import APIView

from api.http import compression, parsing, problems
from api.http.caller import Caller
from api.http.gateway.callers import address_of
from api.http.operation import JSON, Operation
from events.chain import Json
from games.engine.shapes import Refusal


class Endpoint(APIView):
    """An APIView whose methods are Operations, with pydantic shapes in place of serializers."""

    # For the OpenAPI document: the view's section, and a description of each parameter in its path.
    tag: str
    path_parameters: Mapping[str, str] = {}

    parser_classes = ()
    renderer_classes = ()
    http_method_names = ["get", "post", "patch", "delete", "head"]

    http_request: HttpRequest
    operation: Operation

    def initialize_request(self, request: HttpRequest, *args: Any, **kwargs: Any) -> Request:
        self.http_request = request
        return super().initialize_request(request, *args, **kwargs)

    def initial(self, request: Request, *args: Any, **kwargs: Any) -> None:
        """Refuses a wrong method before it asks for a token."""
        operation = getattr(getattr(self, str(self.http_request.method).lower(), None), "operation", None)
        if operation is None:
            self.headers["Allow"] = allowed = ", ".join(self.allowed_methods)
            raise Refusal("method_not_allowed", f"This route takes {allowed}.", allowed=self.allowed_methods)
        self.operation = operation
        super().initial(request, *args, **kwargs)

    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        media_type = self.operation.media_type
        if not self._is_acceptable():
            raise Refusal(
                "not_acceptable", f"This route answers with {media_type}.", allowed=self.operation.media_types
            )
        return None, media_type

    def _is_acceptable(self) -> bool:
        request = self.http_request
        if request.META.get("HTTP_ACCEPT", "") in ("", "*/*", JSON):
            return True
        try:
            return any(map(request.accepts, (*self.operation.media_types, JSON, problems.MEDIA_TYPE)))
        except (LookupError, ValueError):
            # Django decodes a parameter like `name*=charset''value` with whatever charset it names.
            return False

    def get_permissions(self) -> Sequence[Any]:
        return super().get_permissions() if self.operation.needs_token else ()

    @property
    def default_response_headers(self) -> dict[str, str]:
        return {}

    def finalize_response(self, request: Request, response: Any, *args: Any, **kwargs: Any) -> Any:
        # A response depends on the caller, so no shared cache may keep it.
        response.setdefault("Cache-Control", "private, no-cache" if "ETag" in response else "no-store")
        if hasattr(self, "operation") and self.operation.id in compression.COMPRESSED_OPERATIONS:
            compression.compress(self.http_request, response)
        return super().finalize_response(request, response, *args, **kwargs)

    @property
    def caller(self) -> Caller | None:
        user: Any = self.request.user
        return user if isinstance(user, Caller) else None

    @property
    def me(self) -> Caller:
        """The caller of an operation that needs a token."""
        caller = self.caller
        assert caller is not None
        return caller

    @property
    def address(self) -> str:
        return address_of(self.http_request.META)

    @property
    def origin(self) -> str:
        """Where a link to the browser client starts."""
        return settings.PUBLIC_URL or self.http_request.build_absolute_uri("/").rstrip("/")

    @cached_property
    def json(self) -> Json:
        return parsing.json_body(self.http_request)

    def header(self, name: str) -> str:
        """Reads META, because `request.headers` would parse every header first."""
        return str(self.http_request.META.get(f"HTTP_{name.upper().replace('-', '_')}", "")).strip()

    def url_with(self, **parameters: object) -> str:
        """This request's URL with other query parameters, such as those of the next page."""
        query = self.request.query_params.copy()
        for name, value in parameters.items():
            query[name] = str(value)
        return self.http_request.build_absolute_uri(f"?{query.urlencode()}")
