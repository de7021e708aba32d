"""The benchmarks run by hand. These tests check that their requests and SQL still work, and time nothing."""

import psycopg
import pytest

from tests.benchmarks import ratings
from tests.benchmarks.floor import EVENTS, Floor
from tests.benchmarks.load import CONNECTIONS, Connection, drive
from tests.benchmarks.moves import Pair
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
    pair = Pair(server)
    measured = drive([Connection(server.port, pair.begin(seed, moves=10)) for seed in "ab"])
    # The other connection's last move is answered after the clock has stopped.
    assert count(site, "events_receipt") == len(measured.latencies) + 1 > 10


def test_pgbench_writes_the_rows_of_a_move(site):
    floor = Floor(site, moves_each=2)
    events, receipts = count(site, "events_event"), count(site, "events_receipt")
    floor()
    assert count(site, "events_receipt") - receipts == 2 * CONNECTIONS
    assert count(site, "events_event") - events == 2 * CONNECTIONS * EVENTS


def test_the_copied_results_fill_each_page_that_is_measured(site):
    assert all(read() for read in ratings.readers(site, ratings.FEW_RESULTS).values())
    assert count(site, "games_result") == ratings.FEW_RESULTS
