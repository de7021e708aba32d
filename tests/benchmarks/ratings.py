"""Whether profiles and leaderboards cost more as results grow. A small and a large store alternate."""

from functools import cache
from hashlib import md5
from urllib.parse import urlsplit
from uuid import UUID

import psycopg

from tests.benchmarks.copies import copy_match
from tests.benchmarks.growth import compare
from tests.benchmarks.load import Connection
from tests.benchmarks.moves import Group, request

FEW_RESULTS, MANY_RESULTS = 1000, 100_000
RESULTS_PER_PLAYER, PAGE = 5, 100
BOARD = "/games/rainboard/leaderboard"
ORDINARY = UUID(md5(b"player 1").hexdigest())

# Matches have two seats. Ada plays half of them, and half of hers are public. Bo plays a quarter, in private.
FILL = """
    UPDATE games_match SET is_public = true
        WHERE id IN (SELECT md5(n::text)::uuid FROM generate_series(4, {matches}, 4) n);
    INSERT INTO api_player (id, name, is_staff, created_at)
        SELECT md5('player ' || n)::uuid, 'Player ' || n, false, now()
        FROM generate_series(0, {players} - 1) n;
    INSERT INTO games_result (
        "match", seat, player, game, finished_at, result, place, is_fork, is_queued, is_rated, is_pending,
        is_in_standing, rating_before, uncertainty_before, rating, uncertainty
    ) SELECT
        md5(n::text)::uuid, seat,
        CASE WHEN seat = 1 THEN md5('player ' || n % {players})::uuid
            WHEN n % 4 < 2 THEN '{ada}' WHEN n % 4 = 2 THEN '{bo}'
            ELSE md5('player ' || (n + 1) % {players})::uuid END,
        'rainboard', now() - n * interval '1 minute', CASE seat WHEN 0 THEN 'won' ELSE 'lost' END, seat + 1,
        false, true, true, false, true, 1500.1234, 100.1234, 1510.1234, 99.1234
        FROM generate_series(1, {matches}) n, generate_series(0, 1) seat;
    DELETE FROM games_member;
    INSERT INTO games_member ("match", player, has_resigned) SELECT "match", player, false FROM games_result;
    INSERT INTO games_standing (
        player, game, played, won, lost, drawn, "left", matches, rating, uncertainty, opponents, is_listed
    ) SELECT
        player, game, count(*), count(*) - sum(seat), sum(seat), 0, 0, count(*),
        1500 + hashtext(player::text) % 5000000 / 10000.0, 99.1234, '', true
        FROM games_result GROUP BY player, game;
    ANALYZE
"""


def run(new_site, count=400):
    few, many = (readers(new_site(), results) for results in (FEW_RESULTS, MANY_RESULTS))
    print(f"With {MANY_RESULTS:,} results, against {FEW_RESULTS:,}:")
    for what in few:
        compare(what, few[what], many[what], count)


def readers(site, results):
    """By description, a function that makes one request and returns its time."""
    server = site.serve()
    group, guest = Group(server), server.player("Cy")
    group.begin("copied", moves=0)
    ada, bo = group.players
    fill(site, group, results)
    changes = "/players/{}/rating-changes?game=rainboard".format
    cases = {
        "A profile": (guest, f"/players/{ORDINARY}", None),
        "The profile of a player of half of all matches": (guest, f"/players/{ada.id}", None),
        "The first page of the leaderboard": (guest, BOARD, PAGE),
        "Its last full page": (guest, last_full_page(guest), PAGE),
        "My rating changes, having played half of all matches": (ada, changes(ada.id), PAGE),
        "The same for another reader, half of them private": (guest, changes(ada.id), PAGE),
        "The same, all of them private": (guest, changes(bo.id), 0),
    }
    for reader, path, length in cases.values():
        assert length is None or len(reader.get(path)["results"]) == length, path
    return {
        what: timed(site, server, request(reader, "GET", path)) for what, (reader, path, _) in cases.items()
    }


def fill(site, group, results):
    ada, bo = group.players
    matches, players = results // 2, results // RESULTS_PER_PLAYER
    with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as database:
        copy_match(database, group.match, 1, matches)
        database.execute(FILL.format(matches=matches, players=players, ada=ada.id, bo=bo.id))


def last_full_page(reader):
    full, path = None, BOARD
    while path and len((page := reader.get(path))["results"]) == PAGE:
        full, path = path, page["next"] and f"{BOARD}?{urlsplit(page['next']).query}"
    return full


def timed(site, server, encoded):
    """It connects on first use, because the server closes a connection that is idle."""
    connect = cache(lambda: site.enter_context(Connection(server.port, status=200)))
    return lambda: connect().round_trip(encoded)
