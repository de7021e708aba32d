"""A pytest plugin that keeps only the tests that use the test database. See `make test-postgres`."""

FIXTURES = {"db", "transactional_db", "live_server"}


def pytest_collection_modifyitems(config, items):
    def uses_database(item):
        return item.get_closest_marker("django_db") or FIXTURES.intersection(item.fixturenames)

    config.hook.pytest_deselected(items=[item for item in items if not uses_database(item)])
    items[:] = filter(uses_database, items)
