"""Reports a bad setting or an unusable database in one line, whichever command started the process."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import InternalError, OperationalError, ProgrammingError

from config.database import explain


@contextmanager
def one_line_failures() -> Iterator[None]:
    try:
        # LoadedMatch first, since Django and Celery would swallow a bad setting or report something else.
        settings.INSTALLED_APPS  # noqa: B018
        yield
    except ImproperlyConfigured as error:
        sys.exit(f"tabletop: {error}")
    except (InternalError, OperationalError, ProgrammingError) as error:
        if "--traceback" in sys.argv:
            raise
        sys.exit(f"tabletop: {explain(error)}")
