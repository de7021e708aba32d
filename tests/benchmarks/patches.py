"""What one candy costs in a large world that twelve players watch, with and without patches.

The watchers are the twelve seats, and each asks for its legal moves and reasons, as the browser client does.
The CPU time is the server's, from before the move is posted until the last watcher has its frame.
"""

import statistics
from contextlib import ExitStack
from itertools import cycle
from random import Random
from typing import NamedTuple

import psutil

from tests.sse import Watch

CARDS, SEATS, WORDS_PER_CARD = 900, 12, 70
FLAGS = "legal_moves=true&reasons=true"


class Cost(NamedTuple):
    cpu_ms: float
    # For each watcher, the bytes of its frames, and the bytes that were sent for them.
    plain: list[int]
    sent: list[int]


def run(new_site, rounds=6, candies=10):
    server = new_site().serve()
    players = [server.player(f"Player {number}") for number in range(SEATS)]
    path = full_world(players)
    awards = ((players[(card + 1) % SEATS], card) for card in range(CARDS, 0, -1))
    costs = {False: [], True: []}
    for _ in range(rounds):
        for patches, found in costs.items():
            found += measure(players, path, patches, [next(awards) for _ in range(candies + 1)])
    for patches, found in costs.items():
        report("With patches" if patches else "Without patches", found)


def full_world(players):
    match = players[0].begin("rainbow-world", seed="candy", guests=players[1:])
    path, random = f"/matches/{match['id']}", Random(0)
    words = ["".join(random.choices("aeioubdgklmnrst", k=random.randint(3, 8))) for _ in range(3000)]
    for _, writer in zip(range(CARDS), cycle(players)):
        fact = {"type": "write_fact", "text": " ".join(random.choices(words, k=WORDS_PER_CARD))[:500]}
        writer.post(f"{path}/moves", fact, headers={"Prefer": "return=minimal"})
    return path


def measure(players, path, patches, awards):
    """The first candy is left out, because the streams are still being recorded as watchers."""
    query, process = f"{FLAGS}&patches={str(patches).lower()}", psutil.Process(players[0].server.pid)
    costs = []
    with ExitStack() as stack:
        watches = [
            stack.enter_context(Watch(player, f"{path}/stream?{query}", accept_encoding="gzip"))
            for player in players
        ]
        for watch in watches:
            watch.until("match")
        for giver, card in awards:
            began = cpu_ms(process)
            for watch in watches:
                watch.plain_bytes = watch.sent_bytes = 0
            giver.post(f"{path}/moves?{query}", {"type": "award", "card": card})
            for watch in watches:
                watch.until("patch" if patches else "match")
            plain, sent = zip(*[(watch.plain_bytes, watch.sent_bytes) for watch in watches], strict=True)
            costs.append(Cost(cpu_ms(process) - began, plain, sent))
    return costs[1:]


def cpu_ms(process):
    times = process.cpu_times()
    return 1000 * (times.user + times.system)


def report(title, costs):
    # The system counts CPU time in ticks of 10 ms, so only the mean is exact enough.
    cpu = statistics.mean(cost.cpu_ms for cost in costs)
    print(f"{title}, {len(costs)} candies: {cpu:.1f} ms of CPU a move.")
    for name, field in (("as JSON", "plain"), ("as sent to a client that accepts gzip", "sent")):
        sizes = [size / 1000 for cost in costs for size in getattr(cost, field)]
        print(f"  KB a watcher, {name}: {statistics.median(sizes):.1f} at p50, {max(sizes):.1f} at most.")
