from concurrent.futures import ThreadPoolExecutor
from itertools import combinations
from random import Random

import psycopg
import pytest

from tests.system.processes import wait_for

pytestmark = pytest.mark.services

GAME = "rainboard"


def under_way(host, guest):
    id = host.begin(GAME, seed=None, guests=[guest], rated=True)["id"]
    waiting = {host, guest}
    while waiting:
        waiting -= {player for player in (host, guest) if player.move(id, Random(0))}
    return id


def test_matches_that_finish_at_once_on_two_processes_are_rated_as_a_rebuild_rates_them(scaled):
    servers = [scaled.serve(), scaled.serve()]
    scaled.worker()
    players = [servers[0].player(name) for name in ("Ada", "Bo", "Cy", "Di")]
    matches = [(under_way(*pair), pair[0]) for pair in 2 * list(combinations(players, 2))]

    def resign(number):
        id, loser = matches[number]
        loser.at(servers[number % 2]).post(f"/matches/{id}/resign")

    def profiles():
        return [player.get(f"/players/{player.id}") for player in players]

    def is_settled():
        with psycopg.connect(scaled.env["DATABASE_URL"]) as store:
            return not store.execute("SELECT 1 FROM games_result WHERE is_pending").fetchone()

    with ThreadPoolExecutor(len(matches)) as pool:
        list(pool.map(resign, range(len(matches))))
    wait_for(is_settled, "the ratings")
    live = profiles()
    assert [each["totals"][GAME]["won"] for each in live] == [0, 2, 4, 6]
    scaled.run("audit")

    with psycopg.connect(scaled.env["DATABASE_URL"]) as store:
        store.execute("TRUNCATE games_result, games_standing")
    scaled.run("rebuild")
    assert profiles() == live
