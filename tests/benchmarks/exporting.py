"""The server's memory, and the latency of moves, while it streams the exports of many finished matches.

Most are short matches of every game. One in a thousand is a Rainboard match of about 5,000 events.
"""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from itertools import cycle, islice
from random import Random
from time import perf_counter, sleep

from games import catalog
from games.engine.memory import MemoryMatch
from games.testing.play import finish, play
from tests.benchmarks.auditing import ROOT, renamed
from tests.benchmarks.load import Connection, ms
from tests.benchmarks.moves import OPTIONS, Group
from tests.benchmarks.notices import STORES
from tests.benchmarks.workers import PAUSE_SECONDS

MOVERS = 2
SHORT_MOVES, LONG_MOVES = 8, 2500
LONG_EVERY = 1000


def run(new_site, matches=10_000):
    for store, variables in STORES.items():
        with new_site(**variables) as site:
            server = site.serve()
            code = f"import django; django.setup(); import {__name__} as bench; bench.fill({matches})"
            env = site.env | {"DJANGO_SETTINGS_MODULE": "config.settings"}
            subprocess.run([sys.executable, "-c", code], cwd=ROOT, env=env, check=True)
            print(f"Exporting, {store}: {measure(server, matches)}")


def played(game, moves, **settings):
    match = MemoryMatch(game, 2, seed="exporting", **settings)
    return finish(play(match, Random(0), moves))


def fill(matches):
    """Store public matches, in the store that the environment names."""
    from django.db import transaction
    from msgspec.structs import replace

    from api.models import Player
    from events import store
    from events.models import StoredEvent
    from games.models import Match, Member
    from games.projections.matches import all_columns

    Player.objects.bulk_create(Player(id=MemoryMatch.player(seat), name=f"P{seat}") for seat in (0, 1))
    short = cycle([played(game, SHORT_MOVES) for game in catalog.current().values()])
    long = played(catalog.current()["rainboard"], LONG_MOVES, options=OPTIONS)
    for first in range(0, matches, LONG_EVERY):
        events, rows = [], []
        for match in [long, *islice(short, min(LONG_EVERY, matches - first) - 1)]:
            log = list(renamed(match.log))
            table = replace(match.table, id=log[0].match, head=log[-1].hash, visibility="public")
            # The long matches are spread evenly through the file.
            table = replace(table, created_at=table.created_at - timedelta(seconds=first + len(rows)))
            events += [StoredEvent(match=e.match, version=e.version, entry=store.text_of(e)) for e in log]
            rows.append(Match(**all_columns(match.game, table)))
        with transaction.atomic():
            StoredEvent.objects.bulk_create(events, 5000)
            Match.objects.bulk_create(rows)
            Member.objects.bulk_create(
                Member(match=row.id, player=MemoryMatch.player(seat), has_resigned=False)
                for row in rows
                for seat in (0, 1)
            )


def measure(server, matches):
    groups = [Group(server) for _ in range(MOVERS)]
    with ThreadPoolExecutor(1 + MOVERS) as threads:
        export = threads.submit(download, server, matches)
        movers = [threads.submit(move_until, export.done, group) for group in groups]
    latencies = [seconds for mover in movers for seconds in mover.result()]
    moves = f"{ms(latencies):.0f} ms at p50, {ms(latencies, 95):.0f} ms at p95"
    return (
        f"{export.result()} {len(latencies):,} moves took {moves} and {1000 * max(latencies):.0f} ms at most."
    )


def download(server, matches):
    """Memory is the highest of the readings in the first and in the last fifth of the file."""
    began, lines, size, readings = perf_counter(), 0, 0, []
    processes = server.family()
    with server.http.stream("GET", "/api/v1/matches/export.ndjson") as response:
        for chunk in response.iter_bytes():
            assert b'"urn:rainbow-tabletop:problem' not in chunk, chunk
            lines, size = lines + chunk.count(b"\n"), size + len(chunk)
            readings.append(sum(each.memory_info().rss for each in processes) / 10**6)
    assert lines == matches, f"{lines} of {matches} matches arrived."
    fifth = max(1, len(readings) // 5)
    memory = f"{max(readings[:fifth]):.0f} MB early and {max(readings[-fifth:]):.0f} MB late"
    return f"{lines:,} matches ({size / 10**6:.0f} MB) in {perf_counter() - began:.0f} s, in {memory}."


def move_until(is_done, group):
    latencies = []
    with Connection(group.server.port) as connection:
        while not is_done():
            for move in group.begin("exporting"):
                sleep(PAUSE_SECONDS)
                latencies.append(connection.round_trip(move))
                if is_done():
                    break
    return latencies
