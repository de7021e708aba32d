"""The number of SQL statements on the busiest routes, so that none is added by accident."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.client import ok
from tests.service import play_on

# The count depends on the time since the last move.
pytestmark = pytest.mark.usefixtures("clock")


@contextmanager
def statements(postgresql, sqlite=None):
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if not query["sql"].startswith(("BEGIN", "COMMIT"))]
    assert len(made) == (postgresql if connection.vendor == "postgresql" else sqlite or postgresql), made


@pytest.mark.parametrize("turn_seconds", [None, 60])
@pytest.mark.parametrize("headers", [{}, {"prefer": "return=minimal"}])
def test_a_move_is_one_read_and_on_postgresql_one_write(committing, ada, bo, clock, headers, turn_seconds):
    path = ada.begin("rainboard", bo, turn_seconds=turn_seconds)
    clock.advance(30)
    mover = ada if ada.legal_moves(path) else bo
    move = mover.legal_moves(path)[0]
    with statements(2, sqlite=4):
        ok(mover.post(f"{path}/moves", move, key="k", **headers))


@pytest.mark.parametrize(
    ("route", "count"), [("", 1), ("?legal_moves=true", 1), ("/legal-moves", 1), ("/events", 2)]
)
def test_reading_a_match_takes_a_fixed_number_of_statements(ada, bo, route, count):
    path = ada.begin("lords-of-color", bo)
    play_on(path, ada, bo, moves=3)
    with statements(count):
        ok(ada.get(path + route))


@pytest.mark.parametrize("turn_seconds", [None, 60])
def test_a_later_read_takes_one_more_statement_to_look_for_downtime(ada, bo, clock, turn_seconds):
    path = ada.begin("rainboard", bo, turn_seconds=turn_seconds)
    clock.advance(3)
    with statements(2):
        ok(ada.get(path))


@pytest.mark.parametrize(("seconds", "count"), [(0, 5), (3, 6)])
def test_listing_costs_the_same_for_any_number_of_matches(ada, bo, clock, seconds, count):
    for _ in range(3):
        ada.begin("rainboard", bo)
        clock.advance(seconds)
        with statements(count):
            ok(ada.get("/matches?mine=true"))
