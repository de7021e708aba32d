"""A load generator that uses little CPU, because it shares the cores with the server.

Requests are encoded in advance. Each connection sends its next request when it has the previous response.
"""

import re
import selectors
import socket
import statistics
from dataclasses import dataclass, field
from time import perf_counter

from tests.system.processes import TIMEOUT_SECONDS

CONNECTIONS = 16
LENGTH = re.compile(rb"(?i)\r\ncontent-length: (\d+)")


class Connection:
    """HTTP with keep-alive. An unexpected or replayed response ends the benchmark."""

    def __init__(self, port, requests=(), status=201):
        self.socket = socket.create_connection(("127.0.0.1", port), TIMEOUT_SECONDS)
        self.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.requests, self.status = iter(requests), b"HTTP/1.1 %d" % status

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def send(self, request):
        self.received, self.sent_at = b"", perf_counter()
        self.socket.sendall(request)

    def receive(self):
        """The latency in seconds, or None if the response is incomplete."""
        data = self.socket.recv(1 << 16)
        assert data, "The server closed the connection."
        self.received += data
        return perf_counter() - self.sent_at if self.is_complete() else None

    def is_complete(self):
        head, has_head, body = self.received.partition(b"\r\n\r\n")
        if not has_head or len(body) < int(LENGTH.search(head)[1]):
            return False
        assert head.startswith(self.status), self.received
        assert b"idempotent-replay:" not in head.lower(), self.received
        return True

    def round_trip(self, request):
        self.send(request)
        return self.wait()

    def wait(self):
        while (seconds := self.receive()) is None:
            pass
        return seconds


@dataclass
class Round:
    per_second: float
    latencies: list[float] = field(default_factory=list)


def drive(connections):
    """Keep every connection busy. The clock stops when the first runs out, so that the load is even."""
    latencies = []
    with selectors.DefaultSelector() as selector:
        began = perf_counter()
        for connection in connections:
            selector.register(connection.socket, selectors.EVENT_READ, connection)
            connection.send(next(connection.requests))
        for connection, seconds in _responses(selector):
            latencies.append(seconds)
            if (request := next(connection.requests, None)) is None:
                break
            connection.send(request)
        elapsed = perf_counter() - began
    for other in connections:
        with other:
            if other is not connection:
                other.wait()
    return Round(len(latencies) / elapsed, latencies)


def _responses(selector):
    while ready := selector.select(TIMEOUT_SECONDS):
        for key, _ in ready:
            if (seconds := key.data.receive()) is not None:
                yield key.data, seconds
    raise AssertionError("Gave up waiting for a response.")


def interleave(functions, rounds):
    """What each of the named functions returned in each round. A first round warms up and is dropped."""
    results = {name: [] for name in functions}
    for number in range(rounds + 1):
        # Alternate the order, so that a drift in the machine's speed affects all equally.
        for name in list(functions)[:: -1 if number % 2 else 1]:
            results[name].append(functions[name]())
    return {name: values[1:] for name, values in results.items()}


def ms(seconds, percentile=50):
    return 1000 * statistics.quantiles(seconds, n=100, method="inclusive")[percentile - 1]


def rate(rounds):
    return statistics.median(each.per_second for each in rounds)


def latencies_of(rounds):
    return [seconds for each in rounds for seconds in each.latencies]


def ratios(rounds, others):
    """The ratio of the two rates in each round."""
    return [one.per_second / other.per_second for one, other in zip(rounds, others, strict=True)]
