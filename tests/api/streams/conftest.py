from pathlib import Path

import pytest

from tests.api.streams.paced import NEVER
from tests.system.servers import Deployment

METRICS_TOKEN = "a token for the tests"


def paced_site(folder, *services, **variables):
    site = Deployment(folder, *services, PING_SECONDS="0.2", **variables)
    site.use_script(Path(__file__).with_name("paced.py"))
    return site


@pytest.fixture(scope="package")
def site(tmp_path_factory):
    with paced_site(tmp_path_factory.mktemp("streams"), TABLETOP_THROTTLE="on") as deployment:
        yield deployment


@pytest.fixture(scope="package")
def near(site):
    """The server that the tests write to. Only notices wake its streams."""
    return site.serve(POLL_SECONDS=NEVER, TABLETOP_METRICS_TOKEN=METRICS_TOKEN)


@pytest.fixture(scope="package")
def far(site, near):
    """A second process on the same store. With no Redis, every notice from the first is lost to it."""
    return site.serve(POLL_SECONDS="0.05")


@pytest.fixture(params=["near", "far"])
def either(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def ada(near):
    return near.player("Ada")


@pytest.fixture
def bo(near):
    return near.player("Bo")
