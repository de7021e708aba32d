"""The checks can fail: one round on a build that breaks every promise, with no fault to add chance."""

import pytest

from tests.chaos import broken
from tests.chaos.round import Plan, play_round

pytestmark = pytest.mark.services


@pytest.mark.timeout(1200)
def test_each_broken_promise_is_reported_where_it_was_broken_and_nowhere_else(tmp_path):
    # Each table plays one seeded match. Only the last needs a worker, and no worker will ever move, so it
    # is stuck however long or short the wait.
    games = ("rainbow-world", "rainbow-world", "rainbow-world", "lords-of-color")
    plan = Plan(faults=0, moves=0, games=games, moves_a_match=10, stuck_seconds=1)
    report = play_round(plan, tmp_path, broken.__file__)
    assert {(breach.kind, breach.table) for breach in report.breaches} == {
        ("lost", "table0"),
        ("doubled", "table1"),
        ("stream", "table2"),
        ("stuck", "table3"),
        ("audit", None),
    }
    assert "Traceback" not in report.breaches[-1].detail
