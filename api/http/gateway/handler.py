"""Runs a request through Django."""

from collections.abc import Callable
from typing import Any

from django.core import signals
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection
from django.utils.module_loading import import_string

from api.accounts.authentication import Caller
from api.http.gateway.asgi import Answer, answer_of
from config.database import drop_failed_connection
from games.engine.shapes import Refusal


class Unreadable(Exception):
    """Django can't make a request of these headers."""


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
    """Django, with the given middleware. Calling it blocks, so that is done on a thread."""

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

    def __call__(self, environ: dict[str, Any], cancellation: Cancellation) -> Answer:
        signals.request_started.send(sender=type(self), environ=environ)
        request = _request(environ)
        with connection.execute_wrapper(cancellation):
            response = self.get_response(request)
        try:
            # Not `isinstance`, which would make the admin's lazy user query the database.
            caller = getattr(request, "user", None)
            return answer_of(response, caller.player if type(caller) is Caller else None)
        finally:
            drop_failed_connection()
            response.close()

    def answer_inline(self, environ: dict[str, Any]) -> Answer:
        """For a view that never blocks and uses no database, and so can run on the event loop."""
        return answer_of(self.get_response(_request(environ)))


def _request(environ: dict[str, Any]) -> WSGIRequest:
    try:
        return WSGIRequest(environ)
    except (LookupError, SuspiciousOperation, ValueError) as error:
        raise Unreadable from error
