import sys

import pytest
from django.core.signals import request_started

from api.http.gateway.switching import DEFAULT_SECONDS, SHORT_SECONDS, short_switch_interval


def test_the_interval_stays_short_until_its_last_user_leaves():
    with short_switch_interval():
        with short_switch_interval():
            pass
        assert sys.getswitchinterval() == pytest.approx(SHORT_SECONDS)
    assert sys.getswitchinterval() == pytest.approx(DEFAULT_SECONDS)


@pytest.mark.parametrize(
    ("method", "path", "expected"),
    [("GET", "/games", SHORT_SECONDS), ("POST", "/matches/none/moves", DEFAULT_SECONDS)],
)
def test_every_request_but_a_move_shortens_the_interval(call, method, path, expected):
    intervals = []

    def record(**_):
        intervals.append(sys.getswitchinterval())

    request_started.connect(record)
    call(lambda client: client.request(method, path))
    request_started.disconnect(record)
    assert intervals == [pytest.approx(expected)]
