"""Moves a second and the CPU time of a move in each game, scaled and embedded, and with watchers."""

import selectors
import statistics
from contextlib import ExitStack, contextmanager
from functools import partial
from threading import Event, Thread

import psutil
import psycopg

from tests.benchmarks.load import Connection, drive, interleave, latencies_of, ms, rate
from tests.benchmarks.moves import PEOPLE, MoveLoad, request
from tests.benchmarks.patches import cpu_ms


def run(new_site, rounds=5):
    scaled = new_site(TABLETOP_THROTTLE="on")
    scaled.worker()
    servers = {"scaled": scaled.serve(), "embedded": new_site(embedded=True, TABLETOP_THROTTLE="on").serve()}
    loads = {}
    for store, server in servers.items():
        for game in PEOPLE:
            # The three cases share their players, because one address may sign up only so many.
            load = MoveLoad(server, 1, game=game)
            for case in ("minimal", "full", "watched"):
                loads[f"{store}, {game}, {case}"] = partial(play, load, case)
    print(f"{'':36}{'moves/s':>8}{'p50 ms':>8}{'p99 ms':>8}{'CPU ms':>8}{'in all':>8}{'patches':>8}")
    for name, results in interleave(loads, rounds).items():
        played, *per_move = zip(*results, strict=True)
        latencies = latencies_of(played)
        print(
            f"{name:36}{rate(played):8,.0f}{ms(latencies):8.1f}{ms(latencies, 99):8.1f}"
            + "".join(f"{statistics.median(each):8.2f}" for each in per_move)
        )
    print(f"PostgreSQL holds {bytes_per_move(scaled):,.0f} bytes for each move.")


def bytes_per_move(site):
    """With indexes and projections. Each of these moves has a receipt."""
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        query = "SELECT pg_database_size(current_database()) / count(*) FROM events_receipt"
        return database.execute(query).fetchone()[0]


def machine_cpu_ms():
    times = psutil.cpu_times()
    return 1000 * (times.user + times.nice + times.system)


def play(load, case):
    """The round, and for each move the server's CPU time, the whole machine's, and the patches sent."""
    load.minimal = case != "full"
    connections, process = load.connect(), psutil.Process(load.server.pid)
    with watching(load.groups if case == "watched" else []) as patches:
        began, machine_began = cpu_ms(process), machine_cpu_ms()
        played = drive(connections)
        moves = len(played.latencies) + len(connections) - 1
        totals = cpu_ms(process) - began, machine_cpu_ms() - machine_began, sum(patches)
        return played, *(total / moves for total in totals)


@contextmanager
def watching(groups):
    """Each player follows their match as the browser client does. Yields the counts of their patches."""
    with ExitStack() as stack:
        selector, is_done = stack.enter_context(selectors.DefaultSelector()), Event()
        for group in groups:
            for player in group.players:
                stream = stack.enter_context(Connection(group.server.port))
                stream.send(
                    request(player, "GET", f"/matches/{group.match}/stream?legal_moves=true&patches=true")
                )
                while b"event: match" not in stream.received:
                    data = stream.socket.recv(1 << 16)
                    assert data, stream.received
                    stream.received += data
                selector.register(stream.socket, selectors.EVENT_READ)

        patches = []

        def drain():
            while not is_done.is_set():
                for key, _ in selector.select(0.1):
                    patches.append(key.fileobj.recv(1 << 20).count(b"event: patch"))

        (reader := Thread(target=drain)).start()
        stack.callback(reader.join)
        stack.callback(is_done.set)
        yield patches
