"""What open streams cost one process, and how soon a move reaches its watchers on another.

Four streams in five follow a match and the fifth a player, with two players to a match. A delay runs from
just before a move is posted until the last watcher has the `match` frame that follows its events.
"""

import argparse
import asyncio
import re
import resource
import statistics
import tempfile
import time
from hashlib import sha256
from random import Random
from uuid import uuid4

import psutil
import psycopg

from config.runtime.open_files import allow_many_streams
from tests.system.processes import TIMEOUT_SECONDS
from tests.system.servers import Deployment, Player
from tests.system.services import Postgres, Redis

CAUGHT_UP = re.compile(rb"event: (?:match\nid: (\d+)|synced)\n.*\n\n")
IDLE_SECONDS = 10
MOVES_WITHOUT_REDIS = 10
MATCHES_AT_ONCE = 4
# The rows that a stream reads. A copy of a match needs no log, because its streams begin at its last version.
COPIED_TABLES = ("api_player", "api_token", "games_match", "games_member")
# For a process's listeners, logs, and connections to the database and to Redis.
OTHER_FILES = 100


class Reader(asyncio.Protocol):
    """Uses little CPU, because it shares the cores with the servers."""

    def __init__(self):
        self.version, self.arrived, self.rest = -1, 0.0, b""
        self.changed = asyncio.Event()
        self.status = asyncio.get_running_loop().create_future()

    def data_received(self, data):
        if not self.status.done():
            self.status.set_result(int(data.split()[1]))
        whole, end, self.rest = (self.rest + data).rpartition(b"\n\n")
        for found in CAUGHT_UP.finditer(whole + end):
            self.version, self.arrived = int(found[1] or 0), time.perf_counter()
            self.changed.set()

    async def reach(self, version):
        async with asyncio.timeout(TIMEOUT_SECONDS):
            while self.version < version:
                self.changed.clear()
                await self.changed.wait()
        return self.arrived


async def open_stream(server, player, path):
    transport, reader = await asyncio.get_running_loop().create_connection(Reader, "127.0.0.1", server.port)
    request = f"GET /api/v1{path} HTTP/1.1\r\nHost: 127.0.0.1\r\nAuthorization: Bearer {player.token}\r\n\r\n"
    transport.write(request.encode())
    reader.transport = transport
    status = await asyncio.wait_for(reader.status, TIMEOUT_SECONDS)
    if status == 503:
        # A busy server refuses some of many streams that open at once.
        transport.close()
        return await open_stream(server, player, path)
    assert status == 200, f"{path} was answered with {status}."
    await reader.reach(0)
    return reader


def public_match(server):
    players = [server.player("Ada"), server.player("Bo")]
    return players[0].begin("rainboard", seed=None, visibility="public", guests=players[1:]), players


def copied_matches(server, database, count):
    """Stores copies of one match and its players, which is far quicker than making each by the API."""
    match, players = public_match(server)
    tokens = [str(token) for [token] in database.execute("SELECT id FROM api_token")]
    copies, changes = [], []
    for _ in range(count):
        ids = {old: str(uuid4()) for old in (match["id"], *tokens, *(player.id for player in players))}
        seated = [Player(server, ids[player.id], f"rt_{uuid4().hex}") for player in players]
        digests = {digest_of(old): digest_of(new) for old, new in zip(players, seated, strict=True)}
        in_snapshot = {old.encode().hex(): new.encode().hex() for old, new in ids.items()}
        copies.append((ids[match["id"]], seated))
        changes.append(ids | digests | in_snapshot)
    for table in COPIED_TABLES:
        [rows] = database.execute(f"SELECT json_agg(copied)::text FROM {table} copied").fetchone()
        changed = ",".join(replaced(rows[1:-1], change) for change in changes)
        insert = f"INSERT INTO {table} SELECT * FROM json_populate_recordset(NULL::{table}, %s::json)"
        database.execute(insert, [f"[{changed}]"])
    database.execute("ANALYZE")
    return copies


def digest_of(player):
    return sha256(player.token.encode()).hexdigest()


def replaced(text, changes):
    for old, new in changes.items():
        text = text.replace(old, new)
    return text


async def open_five(streamer, match, players):
    wanted = [(player, f"/matches/{match}/stream") for player in 2 * players]
    wanted.append((players[0], "/players/me/stream"))
    return await asyncio.gather(*(open_stream(streamer, player, path) for player, path in wanted))


def print_load(streamer, postgres, streams):
    process = psutil.Process(streamer.pid)
    with psycopg.connect(postgres.url) as database:
        held = database.execute("SELECT count(*) FROM pg_stat_activity WHERE application_name = 'streamer'")
        connections = held.fetchone()[0]
    megabytes, threads = process.memory_info().rss / 1e6, process.num_threads()
    print(f"{streams:6,} streams: {megabytes:4.0f} MB, {threads} threads, {connections} connections")


async def delays(writer, streamer, watchers):
    """For each move, the milliseconds until it was answered and until all had seen it."""
    random = Random(0)
    while True:
        match, players = public_match(writer)
        path = f"/matches/{match['id']}"
        readers = [await open_stream(streamer, watcher, f"{path}/stream") for watcher in watchers]
        while match["status"] == "active":
            mover = players[match["waiting_for"][0]]
            move = random.choice(mover.get(f"{path}/legal-moves")["moves"])["move"]
            began = time.perf_counter()
            match = (await asyncio.to_thread(mover.post, f"{path}/moves", move))["match"]
            answered = time.perf_counter()
            seen = max([await reader.reach(match["version"]) for reader in readers])
            yield 1000 * (answered - began), 1000 * (seen - began)
            await asyncio.sleep(0.05)
        for reader in readers:
            reader.transport.close()


async def print_delays(when, moves, count):
    answered, seen = zip(*[await anext(moves) for _ in range(count)], strict=True)
    cuts = statistics.quantiles(seen, n=100, method="inclusive")
    print(
        f"{when}, {count} moves are answered in {statistics.median(answered):.1f} ms at p50, and reach the "
        f"last watcher in {cuts[49]:.1f} ms at p50, {cuts[94]:.1f} ms at p95 and {max(seen):.1f} ms at most."
    )


async def measure(writer, streamer, matches, postgres, redis, arguments):
    readers = []
    for goal in (0, len(matches) // 10, len(matches)):
        for first in range(len(readers) // 5, goal, MATCHES_AT_ONCE):
            some = matches[first : min(first + MATCHES_AT_ONCE, goal)]
            for five in await asyncio.gather(*(open_five(streamer, *each) for each in some)):
                readers += five
        print_load(streamer, postgres, len(readers))

    process = psutil.Process(streamer.pid)
    process.cpu_percent()
    await asyncio.sleep(IDLE_SECONDS)
    print(f"Idle, they take {process.cpu_percent():.1f}% of a core.")

    moves = delays(writer, streamer, [writer.player(f"Watcher {n}") for n in range(arguments.watchers)])
    await print_delays(f"With {arguments.watchers} watchers more", moves, arguments.moves)
    redis.freeze()
    await print_delays("With Redis frozen", moves, MOVES_WITHOUT_REDIS)
    print_load(
        streamer, postgres, sum(not reader.transport.is_closing() for reader in readers) + arguments.watchers
    )


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.benchmarks.streams", description=__doc__)
    for name, default in (("streams", 5000), ("watchers", 100), ("moves", 300)):
        parser.add_argument(f"--{name}", type=int, default=default, help="(default: %(default)s)")
    arguments = parser.parse_args()
    if arguments.watchers < 1 or arguments.moves < 2:
        parser.error("give at least one watcher and two moves")
    allow_many_streams()
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if arguments.streams > (most := limit - arguments.watchers - OTHER_FILES):
        parser.error(f"a process may open {limit:,} files here (`ulimit -Hn`): give at most {most:,} streams")
    with (
        tempfile.TemporaryDirectory() as folder,
        Postgres(fsync=True) as postgres,
        Redis() as redis,
        Deployment(folder, postgres, redis) as site,
    ):
        writer = site.serve()
        streamer = site.serve(DATABASE_URL=site.env["DATABASE_URL"] + "&application_name=streamer")
        with psycopg.connect(site.env["DATABASE_URL"]) as database:
            matches = copied_matches(writer, database, arguments.streams // 5)
        asyncio.run(measure(writer, streamer, matches, postgres, redis, arguments))


if __name__ == "__main__":
    main()
