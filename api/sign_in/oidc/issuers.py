"""Each process's cache of the listed issuers' metadata."""

import logging
import threading
from functools import cache
from math import inf
from time import monotonic

from api.sign_in.oidc import discovery
from api.sign_in.oidc.discovery import DiscoveryFailed, Metadata
from games.engine.shapes import Refusal

logger = logging.getLogger(__name__)

# A key that the issuer has removed works for this long at most.
FRESH_SECONDS = 5 * 60
# The same while the issuer can't be reached.
STALE_SECONDS = 60 * 60
# The pause after a failed fetch, and between fetches for keys that are not known.
PAUSE_SECONDS = 10
# Requests wait only for the start of a fetch, so that those queued behind them still get a thread in time.
WAIT_SECONDS = 3


class CachedIssuer:
    """One fetch runs at a time, on a thread of its own, so that not even a stuck resolver holds a request."""

    def __init__(self, url: str) -> None:
        self.url = url
        self._lock = threading.Lock()
        self._metadata: Metadata | None = None
        self._failure: str | None = None
        self._fetch: threading.Thread | None = None
        self._fetched_at = self._failed_at = self._forced_at = self._wait_until = -inf

    def refresh(self, force: bool = False) -> None:
        """Start a fetch if one is due, without waiting for it."""
        with self._lock:
            now = monotonic()
            if (self._fetch and self._fetch.is_alive()) or now < self._failed_at + PAUSE_SECONDS:
                return
            if self._is_younger_than(FRESH_SECONDS):
                if not force or now < self._forced_at + PAUSE_SECONDS:
                    return
                self._forced_at = now
            self._wait_until = now + WAIT_SECONDS
            self._fetch = threading.Thread(target=self._run_fetch, name="issuer", daemon=True)
            self._fetch.start()

    def metadata(self) -> Metadata:
        """It may wait for the issuer, so never call it inside a transaction."""
        if not self._is_younger_than(FRESH_SECONDS):
            self.refresh()
            self._wait()
        if self._metadata is None or not self._is_younger_than(STALE_SECONDS):
            raise self._unavailable()
        return self._metadata

    def newest_metadata(self) -> Metadata:
        """For a token that no cached key fits."""
        self.refresh(force=True)
        if not self._wait() or self._failure:
            raise self._unavailable()
        return self.metadata()

    def _is_younger_than(self, seconds: float) -> bool:
        return monotonic() < self._fetched_at + seconds

    def _wait(self) -> bool:
        """Whether the latest fetch has ended."""
        with self._lock:
            fetch, seconds = self._fetch, max(0, self._wait_until - monotonic())
        if fetch:
            fetch.join(seconds)
        return not (fetch and fetch.is_alive())

    def _run_fetch(self) -> None:
        try:
            self._metadata = discovery.discover(self.url)
        except DiscoveryFailed as error:
            self._failure, self._failed_at = str(error), monotonic()
            logger.warning("The issuer %s %s.", self.url, error)
        else:
            self._failure, self._fetched_at = None, monotonic()

    def _unavailable(self) -> Refusal:
        reason = self._failure or "did not answer in time"
        return Refusal("unavailable", f"The issuer {self.url} {reason}. Try again shortly.", issuer=self.url)


@cache
def cached_issuer(url: str) -> CachedIssuer:
    """Pass only an issuer that is in the settings."""
    return CachedIssuer(url)
