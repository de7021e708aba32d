"""A pytest plugin that starts the longest files first, so that the xdist workers finish together."""

import pytest

LONGEST_FIRST = (
    "tests/chaos/",
    "tests/clients/",
    "tests/system/test_install.py",
    "tests/system/test_resource_limits.py",
    "tests/browser/",
    "tests/system/test_outages.py",
    "tests/system/test_database_failures.py",
    "tests/system/test_connection_urls.py",
    "tests/system/test_lowest_versions.py",
    "tests/system/test_worker_health.py",
)


def rank(item):
    """A test that has raised its own timeout is long too, wherever it is."""
    position = next((n for n, path in enumerate(LONGEST_FIRST) if item.nodeid.startswith(path)), None)
    return item.get_closest_marker("timeout") is None, len(LONGEST_FIRST) if position is None else position


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=rank)
