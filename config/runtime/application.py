"""The ASGI application: the gateway, and the lifespan protocol for servers other than `tabletop serve`."""

import asyncio
import signal
import threading
import traceback
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import uvicorn

from api import streams
from api.http.gateway.app import Gateway
from api.http.gateway.asgi import Message, Receive, Send
from config.diagnostics.failures import one_line_failures
from config.runtime import service, uptime
from config.runtime.protocol import Protocol
from config.runtime.supervisor import STOP_SIGNALS


class Application:
    def __init__(self) -> None:
        self._gateway = Gateway()

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            await self._gateway(scope, receive, send)
        elif scope["type"] == "lifespan":
            await self._lifespan(receive, send)

    def stop(self) -> None:
        """Streams never end by themselves, and a server that stops waits for every answer in progress."""
        streams.close_all()
        self._gateway.stop()

    async def _lifespan(self, receive: Receive, send: Send) -> None:
        await receive()
        started = ExitStack()
        # On a thread, because Django refuses queries on an event loop.
        if failure := await asyncio.to_thread(_start, started):
            await send({"type": "lifespan.startup.failed", "message": failure})
            return
        self._stop_on_signals()
        _use_our_protocol(receive)
        await send({"type": "lifespan.startup.complete"})
        await receive()
        await asyncio.to_thread(started.close)
        await send({"type": "lifespan.shutdown.complete"})

    def _stop_on_signals(self) -> None:
        """ASGI announces the shutdown only after the last answer, so wrap the server's signal handlers."""
        loop = asyncio.get_running_loop()

        def handle(server_handler: Callable[..., Any], *arguments: Any) -> None:
            loop.call_soon_threadsafe(self.stop)
            server_handler(*arguments)

        if threading.current_thread() is threading.main_thread():
            for number in STOP_SIGNALS:
                if callable(server_handler := signal.getsignal(number)):
                    signal.signal(number, partial(handle, server_handler))


def _use_our_protocol(receive: Receive) -> None:
    """Give a plain `uvicorn` command the limits on connections too, unless it was told to use a protocol."""
    config = getattr(getattr(receive, "__self__", None), "config", None)
    if isinstance(config, uvicorn.Config) and config.http == "auto":
        config.http_protocol_class = Protocol


def _start(started: ExitStack) -> str | None:
    """Returns the reason if it fails. After an exception, a server would assume that there is no lifespan."""
    try:
        with one_line_failures():
            started.enter_context(service.running())
            started.enter_context(uptime.of_web_process())
    except SystemExit as failure:
        return str(failure)
    except Exception:
        return traceback.format_exc()
    return None
