from pathlib import Path

import pytest

from tests.api.streams.intervals import NEVER
from tests.system.servers import Deployment

METRICS_TOKEN = "a token for the tests"


def site_with_intervals(folder, *services, **variables):
    site = Deployment(folder, *services, PING_SECONDS="0.2", **variables)
    site.use_script(Path(__file__).with_name("intervals.py"))
    return site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with site_with_intervals(tmp_path_factory.mktemp("streams"), TABLETOP_THROTTLE="on") as deployment:
        yield deployment


@pytest.fixture(scope="package")
def notified(site):
    """The server that the tests write to. Only notices wake its streams."""
    return site.serve(POLL_SECONDS=NEVER, TABLETOP_METRICS_TOKEN=METRICS_TOKEN)


@pytest.fixture(scope="package")
def polling(site, notified):
    """A second process on the same store. Without Redis it gets no notices, so it must poll."""
    return site.serve(POLL_SECONDS="0.05")


@pytest.fixture(params=["notified", "polling"])
def any_server(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def ada(notified):
    return notified.player("Ada")


@pytest.fixture
def bo(notified):
    return notified.player("Bo")
