"""Runs a request through Django."""

import threading
from collections.abc import Callable
from typing import Any

from django.core import signals
from django.core.exceptions import SuspiciousOperation
from django.core.handlers.base import BaseHandler
from django.core.handlers.wsgi import WSGIRequest
from django.db import connection

from api.http.caller import Caller
from api.http.gateway.asgi import Answer, answer_of
from events import batching
from games.engine.shapes import Refusal


class UnreadableRequest(Exception):
    """Django can't build a request from these headers."""


class Cancellation:
    """Ends a request at its next query once nobody waits for the answer, unless it has begun to write."""

    is_requested = False
    _is_possible = True

    def check(self) -> None:
        if self.is_requested:
            raise Refusal("unavailable", "The request was cancelled.")

    def __call__(self, execute: Callable[..., Any], sql: str, *arguments: Any) -> Any:
        if self._is_possible:
            # If this raises, the statements that roll the transaction back must still run.
            self._is_possible = False
            self.check()
            self._is_possible = sql.lstrip().startswith(("SELECT", "BEGIN"))
        return execute(sql, *arguments)


class _Running(threading.local):
    """How many requests are in progress on this thread. Only in a batch is it more than one."""

    requests = 0


_running = _Running()


class Handler(BaseHandler):
    """Does the job of Django's WSGI handler, and returns an `Answer`. A call blocks, so it needs a thread."""

    def __init__(self) -> None:
        self.load_middleware()

    def __call__(self, environ: dict[str, Any], cancellation: Cancellation) -> Answer:
        with connection.execute_wrapper(cancellation):
            return self._answer(environ)

    def answer_move(self, environ: dict[str, Any], cancellation: Cancellation) -> Answer:
        """The moves of a batch share their queries, so a move is cancelled before it takes part in one."""
        batching.check_wanted.set(cancellation.check)
        return self._answer(environ)

    def _answer(self, environ: dict[str, Any]) -> Answer:
        """Django's signals check and close the thread's connection, so a batch sends one pair of them."""
        request = _build_request(environ)
        if not _running.requests:
            signals.request_started.send(sender=type(self), environ=environ)
        _running.requests += 1
        try:
            response = self.get_response(request)
        finally:
            _running.requests -= 1
        try:
            # `isinstance` would make the admin's lazy user query the database.
            caller = getattr(request, "user", None)
            return answer_of(response, caller.player if type(caller) is Caller else None)
        finally:
            if not _running.requests:
                # This sends `request_finished`. The response to a move holds nothing else to close.
                response.close()

    def answer_inline(self, environ: dict[str, Any]) -> Answer:
        """For a view that never blocks and uses no database, and so can run on the event loop."""
        return answer_of(self.get_response(_build_request(environ)))


def _build_request(environ: dict[str, Any]) -> WSGIRequest:
    try:
        return WSGIRequest(environ)
    except (LookupError, SuspiciousOperation, ValueError) as error:
        raise UnreadableRequest from error
