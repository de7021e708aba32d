"""Limits on a request before it is read whole. The HTTP protocol and the gateway both apply them."""

from games.engine.shapes import Refusal

MAX_HEAD_BYTES = 64 * 1024
REQUEST_SECONDS = 25

HEADERS_TOO_LARGE = Refusal(
    "headers_too_large",
    f"The URL and headers are larger than {MAX_HEAD_BYTES // 1024} KiB.",
    max=MAX_HEAD_BYTES,
)
REQUEST_TIMEOUT = Refusal(
    "request_timeout",
    f"The request did not arrive within {REQUEST_SECONDS} seconds.",
    seconds=REQUEST_SECONDS,
)
