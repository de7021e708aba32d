"""Reports a bad setting, a broken game or an unusable database in one line, however the process started."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import DatabaseError, InternalError, OperationalError, ProgrammingError, connection
from django.utils.autoreload import DJANGO_AUTORELOAD_ENV

from games import catalog


@contextmanager
def one_line_failures() -> Iterator[None]:
    try:
        # Load both now, because Django and Celery would hide their errors or report a later one.
        settings.INSTALLED_APPS  # noqa: B018
        # After a reload, `runserver` loads the games itself, so that it can wait for a fix.
        if DJANGO_AUTORELOAD_ENV not in os.environ:
            catalog.all_versions()
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"tabletop: {error}")
    except (catalog.CatalogError, InternalError, OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"tabletop: {_explain(error) if isinstance(error, DatabaseError) else error}")


def _explain(error: DatabaseError) -> str:
    reason = str(error).strip().partition("\n")[0]
    if connection.vendor != "sqlite":
        return f"can't use the database at DATABASE_URL: {reason}"
    path = Path(connection.settings_dict["NAME"])
    if not path.exists():
        return (
            f"there is no store in {path.parent}. Set TABLETOP_DATA_DIR, or run `tabletop serve` to make one."
        )
    return f"can't use {path}: {reason}"
