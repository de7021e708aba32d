"""Throughput under overload, and latency while one caller sends many expensive requests."""

import selectors
import statistics
from collections import deque
from itertools import chain, cycle
from time import perf_counter, sleep

from config.runtime.open_files import allow_many_streams
from tests.benchmarks.growth import world
from tests.benchmarks.load import Connection, drive, ms
from tests.benchmarks.moves import Group, MoveLoad, request

TIMES, SECONDS, RECOVERY_SECONDS = 3, 8, 2
# Few enough players for the rate of sign-ups from one address.
PAIRS, MOVES_EACH = 100, 60
CARDS, READS_IN_FLIGHT, AUDITS_IN_FLIGHT = 900, 50, 60


def run(new_site, rounds=3):
    allow_many_streams()
    # Rates are counted and every request is logged, as they are by default.
    for processes in (1, 2):
        site = new_site(TABLETOP_THROTTLE="on")
        server = site.serve("--workers", processes)
        too_many_moves(f"{processes} web", server, rounds)
        server.stop()
        # It holds the counts of sign-ups, and the next site shares it.
        site.redis.flush()
    heavy_callers(new_site(TABLETOP_THROTTLE="on").serve())


class Client(Connection):
    """Accepts a 503, and retries the refused request on its next send."""

    def __init__(self, port, requests):
        super().__init__(port, requests)
        self.status, self.request = (b"HTTP/1.1 20", b"HTTP/1.1 503"), None

    @property
    def was_refused(self):
        return self.received.startswith(b"HTTP/1.1 503")

    def send_next(self):
        if self.request is None or not self.was_refused:
            self.request = next(self.requests)
        self.send(self.request)


class ClientPool:
    """Clients with requests in flight, and their latencies."""

    def __init__(self, clients):
        self.selector, self.served, self.refused, self.pending = selectors.DefaultSelector(), [], [], 0
        for client in clients:
            self.selector.register(client.socket, selectors.EVENT_READ, client)

    def send(self, client):
        self.pending += 1
        client.send_next()

    def completed(self, timeout):
        for key, _ in self.selector.select(timeout):
            if (seconds := key.data.receive()) is not None:
                self.pending -= 1
                (self.refused if key.data.was_refused else self.served).append(seconds)
                yield key.data

    def drain(self):
        while self.pending:
            list(self.completed(1))
        for key in self.selector.get_map().values():
            key.fileobj.close()
        self.selector.close()


def too_many_moves(name, server, rounds):
    move_load = MoveLoad(server, 2)
    move_load()
    # A match for each move of a second of overload, so that one is free to send although most are waiting.
    count, groups = int(TIMES * move_load().per_second), cycle([Group(server) for _ in range(PAIRS)])
    scripts = [iter(next(groups).begin("overload", MOVES_EACH)) for _ in range(count)]
    shares, recoveries, served, refused = [], [], [], []
    for _ in range(rounds):
        usual, afterwards = move_load().per_second, move_load.connect()
        pool, stopped_at, per_second = offer(server, scripts, TIMES * usual)
        sleep(max(0, stopped_at + RECOVERY_SECONDS - perf_counter()))
        # `drive` fails on any response except a 201 that is not a replay.
        recoveries.append(drive(afterwards).per_second / usual)
        shares.append(per_second / usual)
        served += pool.served
        refused += pool.refused
        print(
            f"{name}: usually {usual:,.0f} moves a second; offered {TIMES * usual:,.0f}, {per_second:,.0f}."
        )
    print(
        f"{name}: {statistics.median(shares):.0%} of the usual moves succeed ({min(shares):.0%} at least), "
        f"in {ms(served, 99):.0f} ms at p99. A refusal takes {ms(refused):.0f} ms, and "
        f"{1000 * max(refused):.0f} ms at most. {RECOVERY_SECONDS} s afterwards: "
        f"{statistics.median(recoveries):.2f} times the usual rate."
    )


def offer(server, scripts, per_second):
    """Send at a fixed rate, without waiting. Only moves completed under the load count in the rate."""
    clients = [Client(server.port, script) for script in scripts]
    idle, pool, sent, began = deque(clients), ClientPool(clients), 0, perf_counter()
    while (elapsed := perf_counter() - began) < SECONDS:
        while sent < elapsed * per_second:
            assert idle, "Every client is waiting, so the load is less than it should be."
            pool.send(idle.popleft())
            sent += 1
        sleep(0.01)
        idle.extend(pool.completed(0))
    stopped_at, succeeded = perf_counter(), len(pool.served)
    pool.drain()
    # The next round sends a refused move again.
    scripts[:] = [
        chain([c.request], c.requests) if c.request and c.was_refused else c.requests for c in clients
    ]
    return pool, stopped_at, succeeded / SECONDS


def heavy_callers(server):
    writers, group = [server.player(name) for name in ("Ada", "Bo", "Cy")], Group(server)
    with Connection(server.port) as connection:
        world(writers, connection, CARDS, visibility="public")
    path = f"/matches/{writers[0].get('/matches', mine=True)['results'][0]['id']}"
    moves = iter(group.begin("beside", moves=400))
    history = cycle([request(group.players[0], "GET", f"/matches/{group.match}?version=5")])
    for what, requests, load, heavy_request, count in [
        ("A move", moves, f"{READS_IN_FLIGHT} reads", request(writers[0], "GET", path), READS_IN_FLIGHT),
        (
            "A past position",
            history,
            f"{AUDITS_IN_FLIGHT} audits",
            request(None, "GET", f"{path}/audit"),
            AUDITS_IN_FLIGHT,
        ),
    ]:
        alone, crowded = (latencies_under_load(server, requests, heavy_request, each) for each in (0, count))
        print(
            f"{what} during one caller's {load} of a world of {CARDS} cards: {ms(crowded):.1f} ms, and "
            f"{ms(crowded, 95):.1f} ms at p95. Alone: {ms(alone):.1f} and {ms(alone, 95):.1f} ms."
        )


def latencies_under_load(server, requests, heavy_request, count, samples=200):
    """The latencies of a light client, while a heavy client keeps `count` requests in flight."""
    light, latencies = Client(server.port, requests), []
    clients = [*(Client(server.port, cycle([heavy_request])) for _ in range(count)), light]
    pool = ClientPool(clients)
    for client in clients:
        pool.send(client)
    while len(latencies) < samples:
        for client in pool.completed(1):
            if client is light:
                assert not light.was_refused
                latencies.append(pool.served[-1])
                if len(latencies) == samples:
                    break
                sleep(0.02)
            pool.send(client)
    pool.drain()
    return latencies
