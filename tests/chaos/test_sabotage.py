"""The checks can fail: one round on a build with a bug for each, and with no faults, so that it repeats."""

from functools import partial

import pytest

from tests.chaos import broken
from tests.chaos.features import NoticeTable, QueueTable, TakebackTable
from tests.chaos.round import Plan, play_round
from tests.chaos.sign_ins import SignIns
from tests.chaos.tables import ScriptedTable, Table

pytestmark = pytest.mark.services

WORLD = partial(Table, game="rainbow-world")
SCRIPTED = partial(ScriptedTable, game="rainboard")
# In the order of their numbers in broken.py, each with the checks that its bug must fail.
GROUPS = [
    (WORLD, {"lost", "head"}),
    (WORLD, {"doubled"}),
    (WORLD, {"stream"}),
    (partial(Table, game="lords-of-color"), {"stuck"}),
    (SCRIPTED, {"head"}),
    (SCRIPTED, {"500"}),
    (SCRIPTED, {"replay"}),
    (SCRIPTED, {"refused"}),
    (TakebackTable, {"takeback", "head"}),
    (QueueTable, {"queue"}),
    (NoticeTable, {"notice"}),
    (SignIns, {"sign-in"}),
    (SignIns, {"token"}),
]


@pytest.mark.timeout(1200)
def test_each_bug_is_reported_in_its_own_group_and_nowhere_else(tmp_path):
    # Each table plays one match. No worker will ever move or send a notice, however long or short the wait.
    groups = tuple(group for group, _ in GROUPS)
    plan = Plan(faults=0, moves=0, groups=groups, moves_a_match=10, stuck_seconds=1)
    report = play_round(plan, tmp_path, broken.__file__)
    expected = {(kind, f"group{number}") for number, (_, kinds) in enumerate(GROUPS) for kind in kinds}
    assert {(each.kind, each.group) for each in report.violations} == expected | {("audit", None)}
    audit = report.violations[-1].detail
    assert "differs from their results in: rating" in audit
    assert "Traceback" not in audit
