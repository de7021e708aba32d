"""More moves than the server can take, and callers who ask for too much at once."""

import selectors
import statistics
from collections import deque
from itertools import chain, cycle
from time import perf_counter, sleep

from config.runtime.server import allow_many_streams
from tests.benchmarks.growth import world
from tests.benchmarks.load import Connection, drive, ms
from tests.benchmarks.moves import Crowd, Pair, request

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
    greedy_callers(new_site(TABLETOP_THROTTLE="on").serve())


class Client(Connection):
    """Takes a 503 as an answer, and sends a refused request again when it is next asked to send."""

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


class Flight:
    """Clients with requests in flight, and the seconds that their answers took."""

    def __init__(self, clients):
        self.selector, self.served, self.refused, self.unanswered = selectors.DefaultSelector(), [], [], 0
        for client in clients:
            self.selector.register(client.socket, selectors.EVENT_READ, client)

    def send(self, client):
        self.unanswered += 1
        client.send_next()

    def answered(self, timeout):
        for key, _ in self.selector.select(timeout):
            if (seconds := key.data.receive()) is not None:
                self.unanswered -= 1
                (self.refused if key.data.was_refused else self.served).append(seconds)
                yield key.data

    def land(self):
        while self.unanswered:
            list(self.answered(1))
        for key in self.selector.get_map().values():
            key.fileobj.close()
        self.selector.close()


def too_many_moves(name, server, rounds):
    crowd = Crowd(server, 2)
    crowd()
    # A match for each move of a second of overload, so that one is free to send although most are waiting.
    count, pairs = int(TIMES * crowd().per_second), cycle([Pair(server) for _ in range(PAIRS)])
    scripts = [iter(next(pairs).begin("overload", MOVES_EACH)) for _ in range(count)]
    shares, recoveries, served, refused = [], [], [], []
    for _ in range(rounds):
        usual, afterwards = crowd().per_second, crowd.connect()
        flight, stopped_at, per_second = offer(server, scripts, TIMES * usual)
        sleep(max(0, stopped_at + RECOVERY_SECONDS - perf_counter()))
        # `drive` fails on any answer but a fresh 201.
        recoveries.append(drive(afterwards).per_second / usual)
        shares.append(per_second / usual)
        served += flight.served
        refused += flight.refused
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
    """Send at a fixed pace, whatever the answers. Only moves answered under the load count in the rate."""
    clients = [Client(server.port, script) for script in scripts]
    idle, flight, sent, began = deque(clients), Flight(clients), 0, perf_counter()
    while (elapsed := perf_counter() - began) < SECONDS:
        while sent < elapsed * per_second:
            assert idle, "Every client is waiting, so the load is less than it should be."
            flight.send(idle.popleft())
            sent += 1
        sleep(0.01)
        idle.extend(flight.answered(0))
    stopped_at, succeeded = perf_counter(), len(flight.served)
    flight.land()
    # The next round sends a refused move again.
    scripts[:] = [
        chain([c.request], c.requests) if c.request and c.was_refused else c.requests for c in clients
    ]
    return flight, stopped_at, succeeded / SECONDS


def greedy_callers(server):
    writers, pair = [server.player(name) for name in ("Ada", "Bo", "Cy")], Pair(server)
    with Connection(server.port) as connection:
        world(writers, connection, CARDS, visibility="public")
    path = f"/matches/{writers[0].get('/matches', mine=True)['results'][0]['id']}"
    moves = iter(pair.begin("beside", moves=400))
    history = cycle([request(pair.players[0], "GET", f"/matches/{pair.match}?version=5")])
    for what, requests, load, greed, count in [
        ("A move", moves, f"{READS_IN_FLIGHT} reads", request(writers[0], "GET", path), READS_IN_FLIGHT),
        (
            "A past position",
            history,
            f"{AUDITS_IN_FLIGHT} audits",
            request(None, "GET", f"{path}/audit"),
            AUDITS_IN_FLIGHT,
        ),
    ]:
        alone, crowded = (beside(server, requests, greed, each) for each in (0, count))
        print(
            f"{what} beside one caller's {load} of a world of {CARDS} cards: {ms(crowded):.1f} ms, and "
            f"{ms(crowded, 95):.1f} ms at p95. Alone: {ms(alone):.1f} and {ms(alone, 95):.1f} ms."
        )


def beside(server, requests, greed, count, samples=200):
    """The times of a modest client's requests, while a greedy one keeps so many of its own in flight."""
    modest, taken = Client(server.port, requests), []
    clients = [*(Client(server.port, cycle([greed])) for _ in range(count)), modest]
    flight = Flight(clients)
    for client in clients:
        flight.send(client)
    while len(taken) < samples:
        for client in flight.answered(1):
            if client is modest:
                assert not modest.was_refused
                taken.append(flight.served[-1])
                if len(taken) == samples:
                    break
                sleep(0.02)
            flight.send(client)
    flight.land()
    return taken
