"""The ASGI application. It hands each request to Django on a thread, and keeps streams on the event loop.

Django's own ASGI handler changes threads several times a request, and holds one for each open stream.
"""

import asyncio
import re
import sys
from collections.abc import Awaitable, Callable, MutableMapping
from io import BytesIO
from typing import Any
from urllib.parse import parse_qs, unquote_to_bytes

from django.conf import settings
from django.core import signals
from django.core.handlers.base import BaseHandler
from django.core.handlers.exception import convert_exception_to_response
from django.core.handlers.wsgi import WSGIRequest
from django.http import HttpResponseBase
from django.utils.module_loading import import_string

from api.endpoint import OVERLOADED
from api.parsing import MOST_BYTES
from api.threads import Threads

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]

WHOLE_LOG_PATH = re.compile(r"/api/v1/matches/[^/]+/(audit|export[.a-z]*|forks)/?")
MOST_WHOLE_LOG_READS_WAITING = 64
SECONDS_TO_SEND_A_BODY = 30


class Handler(BaseHandler):
    """Django, with the given middleware."""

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

    def __call__(self, environ: dict[str, Any]) -> tuple[HttpResponseBase, bytes]:
        signals.request_started.send(sender=type(self), environ=environ)
        response = self.get_response(WSGIRequest(environ))
        try:
            return response, b"".join(response)
        finally:
            response.close()


class Gateway:
    """A response that has `follow` is a stream: after its headers, `follow(receive, send)` goes on."""

    def __init__(self) -> None:
        self._api = Handler(settings.API_MIDDLEWARE)
        self._site = Handler(settings.MIDDLEWARE)
        self._threads = Threads(settings.WEB_THREADS, "web")
        # Reads of a whole log queue for one thread of their own, so they can't starve moves.
        self._history_thread = Threads(1, "history")
        self._histories_waiting = 0

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return
        environ = _environ(scope)
        if not await _take_body(environ, receive):
            return
        response, body = await self._answer(scope, environ)
        follow = getattr(response, "follow", None)
        headers = [(name.encode(), value.encode("latin-1")) for name, value in response.items()]
        headers += [(b"Set-Cookie", cookie.OutputString().encode()) for cookie in response.cookies.values()]
        if not follow and "Content-Length" not in response and response.status_code not in (204, 304):
            headers.append((b"Content-Length", b"%d" % len(body)))
        await send({"type": "http.response.start", "status": response.status_code, "headers": headers})
        if follow and scope["method"] != "HEAD":
            del environ, response, headers  # Thousands of streams must not each keep a request.
            await follow(receive, send)
        else:
            await send({"type": "http.response.body", "body": body})

    async def _answer(self, scope: Message, environ: dict[str, Any]) -> tuple[HttpResponseBase, bytes]:
        if not scope["path"].startswith("/api/v1/"):
            return await self._threads.run(self._site, environ)
        if _reads_whole_log(scope["path"], environ["QUERY_STRING"]):
            if self._histories_waiting < MOST_WHOLE_LOG_READS_WAITING:
                self._histories_waiting += 1
                try:
                    return await self._history_thread.run(self._api, environ)
                finally:
                    self._histories_waiting -= 1
            environ[OVERLOADED] = True
        return await self._threads.run(self._api, environ)


def _reads_whole_log(path: str, query: str) -> bool:
    return bool(WHOLE_LOG_PATH.fullmatch(path) or (query and "version" in parse_qs(query)))


def _environ(scope: Message) -> dict[str, Any]:
    host, port = scope.get("server") or ("localhost", 80)
    environ = {
        "REQUEST_METHOD": scope["method"],
        "SCRIPT_NAME": "",
        "PATH_INFO": unquote_to_bytes(scope["raw_path"]).decode("latin-1"),
        "QUERY_STRING": scope["query_string"].decode("latin-1"),
        "SERVER_NAME": host,
        "SERVER_PORT": str(port),
        "REMOTE_ADDR": (scope.get("client") or [""])[0],
        "wsgi.url_scheme": scope["scheme"],
        "wsgi.errors": sys.stderr,
    }
    for name, value in scope["headers"]:
        # X_Forwarded_For would otherwise pass for X-Forwarded-For.
        if b"_" not in name:
            key = name.decode("latin-1").upper().replace("-", "_")
            key = key if key in ("CONTENT_TYPE", "CONTENT_LENGTH") else f"HTTP_{key}"
            text = value.decode("latin-1")
            environ[key] = f"{environ[key]},{text}" if key in environ else text
    return environ


async def _take_body(environ: dict[str, Any], receive: Receive) -> bool:
    """False if the client has gone. Reading stops past the limit, and the length alone gets it refused."""
    body, promised = bytearray(), int(environ.get("CONTENT_LENGTH") or 0)
    has_more = promised <= MOST_BYTES
    try:
        async with asyncio.timeout(SECONDS_TO_SEND_A_BODY):
            while has_more and len(body) <= MOST_BYTES:
                message = await receive()
                if message["type"] == "http.disconnect":
                    return False
                body += message["body"]
                has_more = message.get("more_body", False)
    except TimeoutError:
        return False
    environ["CONTENT_LENGTH"] = str(max(promised, len(body)))
    environ["wsgi.input"] = BytesIO(body)
    return True
