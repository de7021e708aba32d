import pytest

from tests.chaos.round import FEATURES, LIVE, SCRIPTED, Plan, play_round

pytestmark = pytest.mark.services


@pytest.mark.timeout(1200)
def test_no_check_fails_while_each_process_is_killed_and_frozen(tmp_path):
    groups = LIVE + FEATURES + 2 * SCRIPTED
    plan = Plan(faults=14, moves=280, groups=groups, moves_a_match=40, longest_freeze=1.5, think_seconds=0.03)
    report = play_round(plan, tmp_path)
    assert report.violations == []
    assert len(set(report.faults)) == 14
    assert report.moves.total() >= 280
    [moves_in_struck_batch] = report.struck_batches
    assert moves_in_struck_batch > 1
    used = ("takebacks", "queue entries", "rated matches", "awaited notices", "signed heads")
    assert all(report.counts[name] for name in (*used, "sign-ins by device-code", "sign-ins by email"))
