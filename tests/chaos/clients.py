"""A light HTTP client that retries on another server until it gets an answer below 500."""

import time
from collections import Counter
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from typing import Any, NamedTuple

from msgspec import json

from tests import sse
from tests.system.processes import TIMEOUT_SECONDS

# How long a server that has failed is left alone, if another has not.
AVOID_SECONDS = 1


class Answer(NamedTuple):
    status: int
    json: Any
    is_replay: bool
    tries: int

    @property
    def is_success(self):
        return self.status < 300


class Client:
    """For one thread at a time. It keeps every signed head and every error that it receives."""

    def __init__(self, ports):
        self.connections = [HTTPConnection("127.0.0.1", port) for port in ports]
        self.avoid_until = dict.fromkeys(self.connections, 0.0)
        self.errors, self.heads, self.crashes = Counter(), set(), []

    def close(self):
        for connection in self.connections:
            connection.close()

    def next_connection(self):
        """The servers take turns."""
        self.connections.append(self.connections.pop(0))
        now = time.monotonic()
        return min(self.connections, key=lambda each: max(now, self.avoid_until[each]))

    def request(self, token, path, body=None, key=None, **headers):
        """A GET, or with a body a POST. The first timeout is short, so retries race a frozen server."""
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}
        deadline, timeout, tries = time.monotonic() + 2 * TIMEOUT_SECONDS, 1, 0
        while time.monotonic() < deadline:
            connection, tries = self.next_connection(), tries + 1
            try:
                response = send(connection, path, body, headers, timeout)
                content = response.read()
                if response.status < 500:
                    data = json.decode(content)
                    self.keep_heads(data)
                    return Answer(response.status, data, "Idempotent-Replay" in response.headers, tries)
                self.count_failure(path, response.status)
            except TimeoutError:
                self.errors["timeout"] += 1
                timeout *= 2
            except (OSError, HTTPException):
                self.errors["disconnected"] += 1
            connection.close()
            self.avoid_until[connection] = time.monotonic() + AVOID_SECONDS
            time.sleep(min(0.05 * tries, 0.3))
        raise AssertionError(f"No server answered {path}.")

    def request_ok(self, token, path, body=None, key=None):
        answer = self.request(token, path, body, key)
        assert answer.is_success, f"{path}: {answer.json}"
        return answer.json

    def pages(self, token, path):
        while path:
            page = self.request_ok(token, path)
            yield from page["results"]
            path = page["next"] and page["next"].split("/api/v1", 1)[1]

    def keep_heads(self, data):
        for part in (data, data.get("match")):
            if isinstance(part, dict) and "signed_head" in part:
                self.heads.add(part["signed_head"])

    def count_failure(self, path, status):
        self.errors[str(status)] += 1
        if status != 503:
            self.crashes.append(f"{path} was answered with {status}.")

    def frames(self, token, path, is_wanted):
        """A stream from its beginning to its `end`, resumed on the next server whenever it is cut."""
        position = 0
        while is_wanted():
            headers = {"Authorization": f"Bearer {token}", "Last-Event-ID": str(position)}
            with suppress(OSError, HTTPException), closing(self.next_connection()) as connection:
                response = send(connection, path, None, headers, timeout=30)
                if response.status == 204:
                    yield sse.Frame("end", None, {})
                    return
                if response.status >= 500:
                    self.count_failure(path, response.status)
                for frame in sse.frames(iter(response.read1, b"") if response.status == 200 else ()):
                    position = frame.id or position
                    self.keep_heads(frame.data)
                    yield frame
                    if frame.event == "end" or not is_wanted():
                        return
            time.sleep(0.05)


def send(connection, path, body, headers, timeout):
    connection.timeout = timeout
    if connection.sock:
        connection.sock.settimeout(timeout)
    if body is None:
        connection.request("GET", f"/api/v1{path}", headers=headers)
    else:
        headers = headers | {"Content-Type": "application/json"}
        connection.request("POST", f"/api/v1{path}", json.encode(body), headers)
    return connection.getresponse()
