"""How soon an automaton moves after a person, and how much busy bots slow a person down."""

from itertools import count, islice
from random import Random
from time import perf_counter, sleep

from tests.benchmarks.load import Connection, interleave, ms
from tests.benchmarks.moves import Group
from tests.sse import Watch

# Between a person's moves, so that each finds the server idle.
PAUSE_SECONDS = 0.02
BOT_MATCHES = 4 * [("rainboard", 4 * ["hard"]), ("lords-of-color", 3 * ["hard"])]


def run(new_site, steps=200):
    scaled = new_site()
    worker, server = scaled.worker(), scaled.serve()
    embedded = new_site(DATABASE_URL="", REDIS_URL="").serve()
    for name, each in (("scaled", server), ("embedded", embedded)):
        latencies = list(islice(automaton_delays(each.player()), steps))
        print(
            f"An automaton's step is on the stream {ms(latencies):.1f} ms after the previous move is posted, "
            f"and {ms(latencies, 95):.1f} ms at p95 ({name})."
        )
    beside_bots(server, worker, rounds=steps // 25)


def automaton_delays(player):
    """Yields a delay for each move in solo matches of Lords of Color that makes an automaton's step due."""
    random = Random(0)
    for number in count():
        id = player.begin("lords-of-color", seed=f"solo {number}")["id"]
        with Watch(player, f"/matches/{id}/stream?after=0") as watch:
            while player.wait_for_turn(id)["status"] == "active":
                choices = [each["move"] for each in player.get(f"/matches/{id}/legal-moves")["moves"]]
                move = random.choice([move for move in choices if move["type"] != "convert"])
                sleep(PAUSE_SECONDS)
                began = perf_counter()
                match = player.post(f"/matches/{id}/moves", move)["match"]
                is_due = any(match["seats"][seat]["kind"] == "automaton" for seat in match["waiting_for"])
                last = watch.until("event", match["version"] + is_due)[-1]
                if is_due:
                    assert last.data["command"]["by"] == "automaton"
                    yield perf_counter() - began


def beside_bots(server, worker, rounds):
    """In every other round the worker is frozen, which stops the same matches for a while."""
    group, host, matches, events = Group(server), server.player(), {}, {}

    def keep_bots_playing():
        for number, (game, bots) in enumerate(BOT_MATCHES):
            if number not in matches or host.match(matches[number])["status"] == "finished":
                matches[number] = host.begin(game, seed=f"bots {len(events)}", bots=bots, play=False)["id"]
            events[matches[number]] = host.match(matches[number])["version"]

    def person(switch):
        keep_bots_playing()
        switch()
        latencies = []
        with Connection(server.port) as connection:
            for move in group.begin("person"):
                sleep(PAUSE_SECONDS)
                latencies.append(connection.round_trip(move))
        return latencies

    results = interleave(
        {"alone": lambda: person(worker.freeze), "busy": lambda: person(worker.thaw)}, rounds
    )
    alone, busy = ([seconds for latencies in each for seconds in latencies] for each in results.values())
    print(f"Beside {len(BOT_MATCHES)} matches of hard bots, which wrote {sum(events.values()):,} events:")
    for percentile in (50, 95):
        without, beside = ms(alone, percentile), ms(busy, percentile)
        print(
            f"  a person's move takes {beside:.2f} ms at p{percentile} against {without:.2f} ms, "
            f"{beside / without:.2f} times."
        )
