"""Rates: counted in memory, and shared through Redis in the background, so no request waits for it."""

import threading
import time
from collections import Counter
from dataclasses import dataclass, field
from functools import cache

from django.conf import settings
from redis import Redis

from api.problems import Throttled
from events import courier

SHARE_EVERY_SECONDS = 1
REDIS_SECONDS = 0.5


@cache
def _redis(url: str) -> Redis:
    return Redis.from_url(url, socket_timeout=REDIS_SECONDS, socket_connect_timeout=REDIS_SECONDS, retry=None)


@dataclass
class Rate:
    """At most so many in each window of so many seconds, for each player or address."""

    what: str
    most: int
    seconds: int
    _window: int = 0
    _counts: Counter[str] = field(default_factory=Counter)
    _unshared: Counter[str] = field(default_factory=Counter)
    _shared_at: float = 0
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def check(self, who: str) -> None:
        window, elapsed = divmod(int(time.time()), self.seconds)
        if settings.THROTTLE and window == self._window and self._counts[who] >= self.most:
            wait = self.seconds - elapsed
            raise Throttled(f"That is too many {self.what}. Try again in {wait} seconds.", wait)

    def count(self, who: str) -> None:
        if not settings.THROTTLE:
            return
        now = time.time()
        with self._lock:
            if (window := int(now) // self.seconds) != self._window:
                self._window, self._counts, self._unshared = window, Counter(), Counter()
            self._counts[who] += 1
            self._unshared[who] += 1
        if settings.REDIS_URL and now - self._shared_at >= SHARE_EVERY_SECONDS:
            self._shared_at = now
            courier.send(self.share)

    def spend(self, who: str) -> None:
        self.check(who)
        self.count(who)

    def share(self) -> None:
        """Add this process's new counts to those in Redis, and learn the totals."""
        with self._lock:
            window, unshared, self._unshared = self._window, self._unshared, Counter()
        key = f"tabletop:rate:{self.what}:{window}"
        pipeline = _redis(str(settings.REDIS_URL)).pipeline(transaction=False)
        for who, count in unshared.items():
            pipeline.hincrby(key, who, count)
        pipeline.expire(key, self.seconds)
        *totals, _ = pipeline.execute()
        with self._lock:
            if window == self._window:
                for who, total in zip(unshared, totals, strict=True):
                    self._counts[who] = max(self._counts[who], total + self._unshared[who])


# By address, with room for a school behind one.
NEW_PLAYERS = Rate("new players from one address", 300, 600)
WRONG_CODES = Rate("wrong invite codes from one address", 120, 60)
# By player, with room for a script that plays flat out for a while.
WRITES = Rate("requests", 3000, 60)
