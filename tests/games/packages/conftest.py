import sys
from importlib import import_module

import pytest

from games import catalog


@pytest.fixture
def site(tmp_path, monkeypatch, settings):
    """A folder on the import path. The catalog is loaded again on its next use, and after the test."""
    # Otherwise a request could import the API now, and later tests would see shapes built from these games.
    import_module(settings.ROOT_URLCONF)
    folder = tmp_path / "site"
    folder.mkdir()
    monkeypatch.syspath_prepend(folder)
    clear_catalog()
    yield folder
    for name in [name for name in sys.modules if (folder / name.partition(".")[0]).is_dir()]:
        del sys.modules[name]
    clear_catalog()


def clear_catalog():
    catalog.all_versions.cache_clear()
    catalog.current.cache_clear()
