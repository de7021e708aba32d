"""The checks can fail: one round on a build with a bug for each, and with no faults, so that it repeats."""

import pytest

from tests.chaos import broken
from tests.chaos.round import Plan, play_round

pytestmark = pytest.mark.services


@pytest.mark.timeout(1200)
def test_each_bug_is_reported_at_its_own_table_and_nowhere_else(tmp_path):
    # Each table plays one seeded match. Only the last needs a worker, and no worker will ever move, so it
    # is stuck however long or short the wait.
    games = ("rainbow-world", "rainbow-world", "rainbow-world", "lords-of-color")
    plan = Plan(faults=0, moves=0, games=games, moves_a_match=10, stuck_seconds=1)
    report = play_round(plan, tmp_path, broken.__file__)
    assert {(violation.kind, violation.table) for violation in report.violations} == {
        ("lost", "table0"),
        ("doubled", "table1"),
        ("stream", "table2"),
        ("stuck", "table3"),
        ("audit", None),
    }
    assert "Traceback" not in report.violations[-1].detail
