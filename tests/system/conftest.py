import pytest

from tests.system.servers import Deployment
from tests.system.services import Postgres, Redis


@pytest.fixture(scope="session")
def postgres():
    """Shared, so a test that stops or freezes PostgreSQL starts its own."""
    with Postgres() as service:
        yield service


@pytest.fixture
def redis():
    with Redis() as service:
        yield service


@pytest.fixture
def embedded(tmp_path):
    with Deployment(tmp_path / "embedded") as site:
        yield site


@pytest.fixture
def scaled(tmp_path, postgres, redis):
    with Deployment(tmp_path / "scaled", postgres, redis) as site:
        yield site
