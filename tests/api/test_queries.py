"""The number of SQL statements on the busiest routes, so that none is added by accident."""

from contextlib import contextmanager

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.client import ok
from tests.service import play_on


@contextmanager
def statements(postgresql, sqlite=None):
    with CaptureQueriesContext(connection) as captured:
        yield
    made = [query["sql"] for query in captured if not query["sql"].startswith(("BEGIN", "COMMIT"))]
    assert len(made) == (postgresql if connection.vendor == "postgresql" else sqlite or postgresql), made


@pytest.mark.parametrize("headers", [{}, {"prefer": "return=minimal"}])
def test_a_move_is_one_read_and_on_postgresql_one_write(committing, ada, bo, headers):
    path = ada.begin("rainboard", bo)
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


def test_listing_costs_the_same_for_any_number_of_matches(ada, bo):
    for _ in range(3):
        ada.begin("rainboard", bo)
        with statements(5):
            ok(ada.get("/matches?mine=true"))
