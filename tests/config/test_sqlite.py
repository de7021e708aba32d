"""The embedded store's SQLite pragmas, on a temporary file."""

import sqlite3
from contextlib import closing

import pytest
from django.conf import settings


@pytest.fixture
def store(tmp_path):
    with closing(sqlite3.connect(tmp_path / "store", isolation_level=None)) as connection:
        for pragma in settings.SQLITE_PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        yield connection


def test_a_commit_flushes_the_drives_cache(store):
    assert store.execute("PRAGMA fullfsync").fetchone() == (1,)


def test_the_write_ahead_log_shrinks_after_it_has_grown(store, tmp_path):
    wal = tmp_path / "store-wal"
    store.execute("CREATE TABLE large AS SELECT zeroblob(12000000)")
    assert wal.stat().st_size > 12_000_000
    store.execute("CREATE TABLE small AS SELECT 1")
    assert wal.stat().st_size <= 4 * 2**20
