import pytest

from tests.system.servers import Deployment


@pytest.fixture
def site(tmp_path):
    with Deployment(tmp_path) as site:
        yield site


@pytest.fixture
def server(site):
    return site.serve()
