"""Whether a request costs more as a match or the store grows. Small and large cases alternate."""

from functools import partial
from itertools import cycle

import psycopg

from tests.benchmarks.copies import copy_match
from tests.benchmarks.load import Connection, interleave, ms
from tests.benchmarks.moves import FACT, MOVES_PER_MATCH, Group, request

LONG_LOG = 5000
EARLY_VERSION, LATE_VERSION = 50, 10_000
FEW_CARDS, MANY_CARDS, CARDS_MEASURED = 50, 500, 20
FEW_MATCHES, MANY_MATCHES, MY_MATCHES = 1000, 100_000, 20


def run(new_site, matches=10):
    server = new_site().serve()
    with Connection(server.port) as connection:
        long_log(server, connection, matches)
        many_cards(server, connection, matches)
        past_positions(server, connection, 40 * matches)
    many_matches(new_site, 40 * matches)


def in_turn(connection, requests):
    requests = iter(requests)
    return lambda: connection.round_trip(next(requests))


def compare(what, small, large, count):
    small, large = map(ms, interleave({"small": small, "large": large}, count - 1).values())
    print(f"{what}: {large:.2f} ms against {small:.2f} ms, {large / small:.2f} times.")


def long_log(server, connection, matches):
    group, count = Group(server), matches * MOVES_PER_MATCH
    early = [move for number in range(matches) for move in group.begin(f"early {number}", minimal=True)]
    late = group.begin("late", count, after_version=LONG_LOG, minimal=True)
    for move in late[:-count]:
        connection.round_trip(move)
    what = f"A Rainboard move after {LONG_LOG:,} events, against one of the first {MOVES_PER_MATCH}"
    compare(what, in_turn(connection, early), in_turn(connection, late[-count:]), count)


def past_positions(server, connection, count):
    """Each side reads the 50 versions around its own, which are at every distance from a checkpoint."""
    group = Group(server)
    for move in group.begin("late", MOVES_PER_MATCH, after_version=LATE_VERSION, minimal=True):
        connection.round_trip(move)
    with Connection(server.port, status=200) as reader:

        def around(version):
            paths = (f"/matches/{group.match}?version={version + offset}" for offset in range(-25, 25))
            return in_turn(reader, cycle([request(group.players[0], "GET", path) for path in paths]))

        what = f"A Rainboard position near version {LATE_VERSION:,}, against one near {EARLY_VERSION}"
        compare(what, around(EARLY_VERSION), around(LATE_VERSION), count)


def many_cards(server, connection, matches):
    players = [server.player(name) for name in ("Ada", "Bo", "Cy")]
    few, many = (
        cycle([world(players, connection, cards - CARDS_MEASURED // 2) for _ in range(matches)])
        for cards in (FEW_CARDS, MANY_CARDS)
    )

    def write(worlds, minimal):
        return next(worlds)(minimal)

    for response in ("minimal", "full"):
        small, large = (partial(write, worlds, response == "minimal") for worlds in (few, many))
        what = f"A Rainbow World move at {MANY_CARDS} cards, against {FEW_CARDS}, {response} response"
        compare(what, small, large, matches * CARDS_MEASURED // 2)


def world(players, connection, cards, visibility="private"):
    """Fill a match, and return a function that writes one more card. Facts make the most stacks."""
    match = players[0].begin("rainbow-world", seed=None, guests=players[1:], visibility=visibility)
    writers = cycle(players)

    def write(minimal):
        return connection.round_trip(
            request(next(writers), "POST", f"/matches/{match['id']}/moves", FACT, minimal)
        )

    for _ in range(cards):
        write(minimal=True)
    return write


def many_matches(new_site, count):
    few, many = (lister(new_site(), stored) for stored in (FEW_MATCHES, MANY_MATCHES))
    compare(
        f"Listing my {MY_MATCHES} matches among {MANY_MATCHES:,}, against {FEW_MATCHES:,}", few, many, count
    )


def lister(site, stored):
    server = site.serve()
    group = Group(server)
    for _ in range(MY_MATCHES):
        group.begin("mine", moves=0)
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        strangers = f"md5(player::text || n / {MY_MATCHES})::uuid"
        copy_match(database, group.match, MY_MATCHES + 1, stored, players=strangers)
    assert len(group.players[0].get("/matches", mine=True)["results"]) == MY_MATCHES
    connection = site.enter_context(Connection(server.port, status=200))
    return partial(connection.round_trip, request(group.players[0], "GET", "/matches?mine=true"))
