"""Moves and streams while Redis is frozen or stopped, and requests while PostgreSQL is down."""

import statistics
from contextlib import contextmanager, nullcontext
from functools import partial
from random import Random
from time import perf_counter, sleep

from tests.benchmarks.load import Connection, interleave, latencies_of, ms, rate, ratios
from tests.benchmarks.moves import Group, MoveLoad
from tests.sse import Watch
from tests.system.processes import wait_for

# Longer than any process takes to reconnect to Redis.
RECOVERY_SECONDS = 1


def run(new_site, rounds=5):
    site = new_site(TABLETOP_THROTTLE="on")
    writer, streamer = site.serve(), site.serve()
    states = {
        "running": nullcontext,
        "frozen": partial(outage, site.redis.freeze, site.redis.thaw),
        "stopped": partial(outage, site.redis.kill, site.redis.start),
    }
    load, random = MoveLoad(writer, 2), Random(0)

    def measure(state):
        with state():
            return load(), delivery_times(writer, streamer, random)

    results = interleave({name: partial(measure, state) for name, state in states.items()}, rounds)
    usual = [moves for moves, _ in results["running"]]
    for name, samples in results.items():
        moves, delays = [moves for moves, _ in samples], [delay for _, delays in samples for delay in delays]
        print(
            f"Redis {name}: {rate(moves):,.0f} moves a second ({statistics.median(ratios(moves, usual)):.2f} "
            f"times), p99 {ms(latencies_of(moves), 99):.1f} ms. Another process's stream has a move in "
            f"{ms(delays):,.0f} ms, and {1000 * max(delays):,.0f} ms at most."
        )
    without_postgres(site.postgres, writer)


@contextmanager
def outage(fail, recover):
    fail()
    yield
    recover()
    sleep(RECOVERY_SECONDS)


def delivery_times(writer, streamer, random):
    group, samples = Group(writer), []
    moves = group.begin("watched", moves=2)
    with Watch(group.players[0].at(streamer), f"/matches/{group.match}/stream?after=0") as watch:
        watch.until("match")
        with Connection(writer.port) as connection:
            for move in moves:
                # Otherwise each move would come just after a poll, and wait the longest.
                sleep(random.uniform(0, 0.5))
                connection.round_trip(move)
                watch.until("match")
                samples.append(perf_counter() - connection.sent_at)
    return samples


def without_postgres(postgres, server):
    group = Group(server)
    moves = group.begin("down")
    postgres.stop()
    with Connection(server.port, status=503) as connection:
        samples = [connection.round_trip(move) for move in moves]
    postgres.start()
    began = perf_counter()
    wait_for(lambda: group.players[0].request("GET", f"/matches/{group.match}").is_success, "a response")
    print(
        f"PostgreSQL stopped: a 503 in {ms(samples):.1f} ms, and {1000 * max(samples):.1f} ms at most. "
        f"Once it is back, the first response comes in {1000 * (perf_counter() - began):.0f} ms."
    )
