"""Decides where push messages may go. Players choose their endpoints, so every other URL is refused."""

import re
from contextlib import suppress

from django.conf import settings
from httpx import URL, InvalidURL
from pydantic_core import PydanticCustomError

from api.http.hosts import is_loopback

VENDOR_HOSTS = re.compile(
    r"""
    fcm\.googleapis\.com
    | jmt17\.google\.com  # Chromium, and Chrome's test channels
    | updates\.push\.services\.mozilla\.com
    | [a-z0-9-]+\.push\.apple\.com
    | [a-z0-9-]+\.notify\.windows\.com
    """,
    re.VERBOSE,
)
DEFAULT_PORTS = {"http": 80, "https": 443}
MAX_LENGTH = 2048


def checked(endpoint: str) -> URL:
    """Raises ValueError. Send to the URL that it returns, so that no other parser reads the text."""
    url = _parsed(endpoint)
    host, port = url.raw_host.decode(), url.port or DEFAULT_PORTS[url.scheme]
    is_listed = host in settings.PUSH_HOSTS or f"{host}:{port}" in settings.PUSH_HOSTS
    if url.scheme != "https" and not (is_listed and is_loopback(host)):
        raise ValueError("Use https. Only a loopback host in TABLETOP_PUSH_HOSTS may use http.")
    if not is_listed and not (VENDOR_HOSTS.fullmatch(host) and port == DEFAULT_PORTS["https"]):
        raise ValueError(
            "This server pushes only to the push services of Google, Mozilla, Apple and Microsoft, "
            "and to those that its operator lists in TABLETOP_PUSH_HOSTS."
        )
    return url


def origin(url: URL) -> str:
    return f"{url.scheme}://{url.netloc.decode()}"


def _parsed(endpoint: str) -> URL:
    if re.fullmatch(r"[!-~]+", endpoint) and not re.search(r"[\\#]", endpoint):
        with suppress(InvalidURL):
            # The first reading keeps a default port if the scheme is in capitals.
            url = URL(str(URL(endpoint)))
            has_valid_port = url.port is None or 0 < url.port < 2**16
            is_plain = url.raw_host and has_valid_port and not url.userinfo
            if url.scheme in DEFAULT_PORTS and is_plain and len(str(url)) <= MAX_LENGTH:
                return url
    message = "Send an https URL of up to {max} characters, with no user name or fragment."
    raise PydanticCustomError("wrong_form", message, {"max": MAX_LENGTH})
