import pytest

from tests.chaos.round import Plan, play_round

pytestmark = pytest.mark.services


@pytest.mark.timeout(1200)
def test_no_check_fails_while_each_process_is_killed_and_frozen(tmp_path):
    report = play_round(Plan(faults=13, moves=280, moves_a_match=40, longest_freeze=1.5), tmp_path)
    assert report.violations == []
    assert len(set(report.faults)) == 13
    assert report.moves.total() >= 280
