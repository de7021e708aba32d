"""Runs a request through Django."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django.core import signals
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.urls import Resolver404, resolve
from django.utils.module_loading import import_string

from config.database import drop_failed_connection
from games.engine.shapes import Refusal

Answer = tuple[HttpResponseBase, bytes]
View = Callable[[HttpRequest], HttpResponseBase]


class Cancellation:
    """Ends a request at its next query once nobody waits for the answer, unless it has begun to write."""

    is_requested = False
    _is_possible = True

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._is_possible:
            if self.is_requested:
                # The statements that roll the transaction back must still run.
                self._is_possible = False
                raise Refusal("unavailable", "The request was cancelled.")
            self._is_possible = sql.lstrip().startswith(("SELECT", "BEGIN"))
        return execute(sql, *arguments)


class Handler(BaseHandler):
    """Django, with the given middleware. It blocks, so it runs on a thread."""

    def __init__(self, middleware: list[str]) -> None:
        self._view_middleware: list[Any] = []
        self._template_response_middleware: list[Any] = []
        self._exception_middleware: list[Any] = []
        chain = convert_exception_to_response(self._get_response)  # type: ignore[attr-defined]
        for name in reversed(middleware):
            layer = import_string(name)(chain)
            if hasattr(layer, "process_view"):
                self._view_middleware.insert(0, layer.process_view)
            chain = convert_exception_to_response(layer)
        self._middleware_chain = chain

    def __call__(self, request: HttpRequest, cancellation: Cancellation) -> Answer:
        signals.request_started.send(sender=type(self), environ=request.META)
        with connection.execute_wrapper(cancellation):
            response = self.get_response(request)
        try:
            return response, b"".join(response)
        finally:
            drop_failed_connection()
            response.close()


class PreparedHandler:
    """Passes a response that needs no view through middleware, for its CORS headers, log line and metrics.

    It never blocks, so it runs on the event loop and answers even when every thread is busy.
    """

    def __init__(self, middleware: list[str]) -> None:
        self._chain: View = self._innermost
        for name in reversed(middleware):
            self._chain = import_string(name)(self._chain)

    def __call__(self, request: HttpRequest, response: HttpResponseBase) -> Answer:
        with suppress(Resolver404):
            request.resolver_match = resolve(request.path_info)
        response["Cache-Control"] = "no-store"
        self._response = response
        response = self._chain(request)
        return response, b"".join(response)

    def _innermost(self, request: HttpRequest) -> HttpResponseBase:
        return self._response
