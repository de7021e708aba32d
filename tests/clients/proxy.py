"""A proxy on loopback that cuts connections, at each point of a request in turn."""

import re
import select
import socket
from collections import Counter
from contextlib import suppress
from itertools import cycle
from socketserver import BaseRequestHandler, ThreadingTCPServer
from threading import Thread
from urllib.parse import urlsplit

REQUEST_LINE = re.compile(rb"[A-Z]+ (\S+) HTTP/1\.1\r\n")
FATES = [None, "before the answer", None, None, "within the answer", None, "before the request", None]
STREAM_CHUNKS = 12


class Relay(BaseRequestHandler):
    kind, fate, chunks = None, None, 0

    def handle(self):
        with suppress(OSError), socket.create_connection(self.server.target) as upstream:
            while True:
                source = select.select([self.request, upstream], [], [])[0][0]
                data = source.recv(65536)
                if not data:
                    return
                if not (self.answer(data) if source is upstream else self.ask(upstream, data)):
                    self.server.cuts[self.kind, self.fate] += 1
                    return

    def ask(self, upstream, data):
        if line := REQUEST_LINE.match(data):
            self.kind = next(
                (kind for kind in ("moves", "stream") if f"/{kind}".encode() in line[1]), "other"
            )
            self.fate, self.chunks = next(self.server.fates[self.kind]), 0
            if self.fate == "before the request":
                return False
        upstream.sendall(data)
        return True

    def answer(self, data):
        self.chunks += 1
        if self.kind == "moves" and self.chunks == 1 and not data.startswith(b"HTTP/1.1 201"):
            # So every cut answer to a move is that of a committed one.
            self.fate = None
        if self.kind == "stream" and self.chunks == STREAM_CHUNKS:
            self.fate = "within the answer"
        if self.fate == "within the answer":
            self.request.sendall(data[: len(data) // 2])
        elif self.fate is None:
            self.request.sendall(data)
        return self.fate is None


class CuttingProxy(ThreadingTCPServer):
    """`cuts` counts them by the kind of request and the point of the cut."""

    daemon_threads = True

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), Relay)
        self.target = ("127.0.0.1", urlsplit(server.url).port)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.fates = {kind: cycle(FATES) for kind in ("moves", "stream", "other")}
        self.cuts = Counter()

    def __enter__(self):
        Thread(target=self.serve_forever, args=[0.05], daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
