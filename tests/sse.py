"""Reads server-sent events, as a client would."""

import json
import time
import zlib
from http.client import HTTPConnection
from typing import Any, NamedTuple

from tests.system.processes import TIMEOUT_SECONDS


class Frame(NamedTuple):
    event: str
    id: int | None
    data: Any


def parse(block):
    fields = dict(line.split(": ", 1) for line in block.decode().split("\n"))
    return Frame(fields["event"], int(fields["id"]) if "id" in fields else None, json.loads(fields["data"]))


def frames(chunks):
    """The frames in a stream of bytes. An incomplete frame is dropped, as in EventSource."""
    rest = b""
    for chunk in chunks:
        *blocks, rest = (rest + chunk).split(b"\n\n")
        yield from map(parse, blocks)


class Watch:
    """An open stream of a real server. `reader` is a system test's Player, or a Server for no token."""

    def __init__(self, reader, path, **headers):
        headers = {name.replace("_", "-"): str(value) for name, value in headers.items()}
        if hasattr(reader, "token"):
            headers["authorization"] = f"Bearer {reader.token}"
        self.connection = HTTPConnection(
            "127.0.0.1", getattr(reader, "server", reader).port, timeout=TIMEOUT_SECONDS
        )
        self.connection.request("GET", f"/api/v1{path}", headers=headers)
        self.response = self.connection.getresponse()
        self.status = self.response.status
        self.sent_bytes = self.plain_bytes = 0
        self.frames = frames(self._chunks())

    def _chunks(self):
        is_gzipped = self.response.getheader("Content-Encoding") == "gzip"
        decode = zlib.decompressobj(16 + zlib.MAX_WBITS).decompress if is_gzipped else bytes
        for sent in iter(self.response.read1, b""):
            chunk = decode(sent)
            self.sent_bytes += len(sent)
            self.plain_bytes += len(chunk)
            yield chunk

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.connection.close()

    def __iter__(self):
        """All frames except pings, until the server closes."""
        deadline = time.monotonic() + TIMEOUT_SECONDS
        for frame in self.frames:
            assert time.monotonic() < deadline, "Gave up waiting for a frame."
            if frame.event != "ping":
                yield frame

    def until(self, event, id=None):
        """The frames up to and including the next of this kind."""
        seen = []
        for frame in self:
            seen.append(frame)
            if frame.event == event and id in (None, frame.id):
                return seen
        raise AssertionError(f"The stream closed before `{event}`, after {seen}.")

    def problem(self):
        with self:
            return self.status, json.load(self.response)["code"]


def events_in(frames):
    return [frame.data for frame in frames if frame.event == "event"]
