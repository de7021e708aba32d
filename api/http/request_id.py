"""The id that connects an answer with its log lines. It loads before Django's apps, so it imports none."""

import random
import re
from contextvars import ContextVar
from typing import Any

VALID_ID = re.compile(r"[A-Za-z0-9_.-]{8,64}")

current_request_id: ContextVar[str | None] = ContextVar("request_id", default=None)


def request_id_of(environ: dict[str, Any]) -> str:
    """The caller's X-Request-ID if it is valid, or else a new id."""
    given = environ.get("HTTP_X_REQUEST_ID")
    return given if given and VALID_ID.fullmatch(given) else random.randbytes(8).hex()
