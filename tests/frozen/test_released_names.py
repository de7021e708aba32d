"""The Python names, commands, flags and Celery tasks of every release still exist."""

import pytest

from tests.frozen.release.files import RELEASES, run_list_names
from tests.system.servers import Deployment

pytestmark = pytest.mark.parametrize("release", RELEASES, ids=str, scope="module")


@pytest.fixture(scope="module")
def missing(release, tmp_path_factory):
    with Deployment(tmp_path_factory.mktemp("names")) as site:
        return run_list_names(site, release.folder / "names.json")


def test_every_public_python_name_still_exists(missing):
    assert missing["python"] == []


def test_every_command_keeps_its_flags(missing):
    assert missing["commands"] == []


def test_every_celery_task_keeps_its_name(missing):
    """A queue may hold messages from before an upgrade."""
    assert missing["tasks"] == []
