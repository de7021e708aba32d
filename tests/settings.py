"""The real settings, on a temporary store: SQLite, or PostgreSQL at TABLETOP_TEST_DATABASE_URL."""

import atexit
import os
import shutil
import tempfile
from importlib import import_module
from unittest import mock

folder = tempfile.mkdtemp(prefix="tabletop-tests-")
atexit.register(shutil.rmtree, folder, ignore_errors=True)

# The developer's own variables must not point the tests at a real store.
variables = {
    "DATABASE_URL": os.environ.get("TABLETOP_TEST_DATABASE_URL", ""),
    "TABLETOP_DATA_DIR": folder,
    "TABLETOP_SECRET_KEY": "a key for the tests, which is no secret at all",
    "TABLETOP_THROTTLE": "off",
    "TABLETOP_LOG_LEVEL": "warning",
}
with mock.patch.dict(os.environ, variables, clear=True):
    real = import_module("config.settings")
globals().update({name: value for name, value in vars(real).items() if name.isupper()})

database = real.DATABASES["default"]
if variables["DATABASE_URL"]:
    # A test may keep a transaction open for a long time, and a busy machine may be slow to connect.
    database["OPTIONS"] |= {"options": "-c idle_in_transaction_session_timeout=0", "connect_timeout": 60}
else:
    # A file, because threads can't share SQLite's in-memory database.
    database["TEST"] = {"NAME": f"{folder}/test.sqlite3"}
    database["OPTIONS"] |= {"init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF", "timeout": 120}

# pytest shows the records of a failing test by itself.
real.LOGGING["root"]["handlers"] = []
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise every test client would list all static files first.
WHITENOISE_AUTOREFRESH = True
