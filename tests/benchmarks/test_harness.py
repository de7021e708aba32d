"""The benchmarks run by hand. These tests check that their requests and SQL still work, and time nothing."""

import psycopg
import pytest

from tests.benchmarks import ratings
from tests.benchmarks.load import Connection, drive
from tests.benchmarks.moves import Group
from tests.system.servers import Deployment
from tests.system.services import Postgres

pytestmark = pytest.mark.services


@pytest.fixture
def site(tmp_path):
    with Postgres() as postgres, Deployment(tmp_path, postgres) as site:
        yield site


def count(site, table):
    with psycopg.connect(site.env["DATABASE_URL"]) as database:
        return database.execute(f"SELECT count(*) FROM {table}").fetchone()[0]


def test_moves_played_in_memory_are_accepted_and_only_stored_ones_are_counted(site):
    server = site.serve()
    group = Group(server)
    measured = drive([Connection(server.port, group.begin(seed, moves=10)) for seed in "ab"])
    # The other connection's last move is answered after the clock has stopped.
    assert count(site, "events_receipt") == len(measured.latencies) + 1 > 10


def test_the_other_games_have_scripts_that_a_server_accepts(site):
    server = site.serve()
    with Connection(server.port) as connection:
        for game in ("lords-of-color", "rainbow-world"):
            for move in Group(server, game).begin("a", moves=10):
                connection.round_trip(move)
    assert count(site, "events_receipt") == 20


def test_the_copied_results_fill_each_page_that_is_measured(site):
    assert all(read() for read in ratings.readers(site, ratings.FEW_RESULTS).values())
    assert count(site, "games_result") == ratings.FEW_RESULTS
