from collections import Counter

import pytest

from tests.chaos.rush import rush

pytestmark = pytest.mark.services


@pytest.mark.timeout(600)
def test_500_players_who_queue_at_once_are_each_seated_once_although_processes_are_killed(tmp_path):
    report = rush(tmp_path)
    print("Waiting and seated at each kill:", report.kills, "Retries:", dict(report.errors))
    assert len(dict(report.told)) == 500
    assert sorted(report.stored) == sorted(report.told)
    assert Counter(match for _, match in report.stored) == report.sizes
    assert [waiting > 0 and 0 < seated < 500 for waiting, seated in report.kills.values()] == [True, True]
    assert report.errors["no answer"] > 0
