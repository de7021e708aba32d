"""The HTTP server: listening sockets, and uvicorn on each."""

import gc
import os
import socket
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import uvicorn

from config.runtime import uptime
from config.runtime.protocol import Protocol
from config.runtime.supervisor import Heartbeat, on_stop_signal

BACKLOG = 2048
STALL_MILLISECONDS = 30_000
ACCEPTS_PER_ROUND = 32


def listen(host: str, port: int, count: int) -> list[socket.socket]:
    """A socket for each web process. On one shared socket, a busy process takes most connections."""
    found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    family, *_, address = min(found, key=lambda entry: entry[0] != socket.AF_INET)
    # Bind without sharing first, so that a port that another program uses is refused.
    first = bind(address, family, shared=False)
    if count == 1 or sys.platform != "linux":
        return [first] * count
    address = first.getsockname()
    first.close()
    return [bind(address, family, shared=True) for _ in range(count)]


def bind(address: Any, family: int, shared: bool) -> socket.socket:
    listener = socket.create_server(address, family=family, backlog=BACKLOG, reuse_port=shared)
    if hasattr(socket, "TCP_USER_TIMEOUT"):
        # uvicorn would wait for ever on a client that has stopped reading. Connections inherit this.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, STALL_MILLISECONDS)
    return listener


@contextmanager
def shared_metrics() -> Iterator[None]:
    """Let processes sum their counts. prometheus_client reads the variable when first imported."""
    with tempfile.TemporaryDirectory(prefix="tabletop-metrics-") as folder:
        os.environ["PROMETHEUS_MULTIPROC_DIR"] = folder
        yield


class Server(uvicorn.Server):
    def __init__(self) -> None:
        config = uvicorn.Config(
            "config.asgi:application",
            interface="asgi3",
            http=Protocol,
            lifespan="off",
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            backlog=BACKLOG,
            # Longer than proxies and clients keep an idle connection, so we never close one that they reuse.
            timeout_keep_alive=75,
            # The gateway has answered every request by then. This is for clients that don't read.
            timeout_graceful_shutdown=5,
        )
        config.load()
        super().__init__(config)
        # The objects loaded so far are never freed, so the garbage collector can skip them.
        gc.freeze()

    def serve_on(self, own: socket.socket, listeners: list[socket.socket], heartbeat: Heartbeat) -> None:
        for listener in listeners:
            if listener is not own:
                listener.close()
        self.handle_stop_signals()
        heartbeat()
        self.run([own])

    def run(self, sockets: list[socket.socket] | None = None) -> None:
        # Not in `service.running`, which a supervisor enters before it forks.
        with uptime.of_web_process():
            super().run(sockets)

    def handle_stop_signals(self) -> None:
        """uvicorn has its own handlers while it runs, and then repeats the signal to this one."""
        # Under `runserver` this is not the main thread, and the reloader handles the signals.
        if threading.current_thread() is threading.main_thread():
            on_stop_signal(lambda: setattr(self, "should_exit", True))

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        """uvloop accepts one connection for each listening file in a round of its loop.

        Under load a round is long, and new connections would wait in the kernel, where no deadline applies.
        """
        [listener] = sockets or []
        await super().startup([listener.dup() for _ in range(ACCEPTS_PER_ROUND)])

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        # Not imported earlier, since it makes metrics: see `shared_metrics`.
        from config.asgi import application

        application.stop()
        await super().shutdown(sockets)
