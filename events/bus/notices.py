"""Tells every process that a match has changed. A notice is a hint: it holds no event, and may be lost."""

import logging
import os
import secrets
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from typing import Literal

import msgspec
from django.conf import settings
from redis import RedisError

from events.bus import sender
from events.bus.redis import client

logger = logging.getLogger(__name__)

CHANNEL = "tabletop.notices"
MAX_UNSENT = 10_000
QUIET_SECONDS = 5.0
RECONNECT_SECONDS = 0.5


class Notice(msgspec.Struct, frozen=True, array_like=True):
    match: str
    # The match's version or, for its chat or its details, the number of the latest change to them.
    version: int
    # The players whose own streams should be notified.
    players: tuple[str, ...] = ()
    kind: Literal["event", "chat", "details"] = "event"


class Batch(msgspec.Struct, array_like=True):
    sender: str
    notices: list[Notice]


# Called on any thread, the publisher's included, so it must neither block nor raise.
Listener = Callable[[Sequence[Notice]], None]

_listeners: list[Listener] = []
_unsent: deque[Notice] = deque(maxlen=MAX_UNSENT)


def publish(notice: Notice) -> None:
    """Call it after the commit. Never blocks."""
    for listener in tuple(_listeners):
        listener((notice,))
    if settings.REDIS_URL:
        _unsent.append(notice)
        sender.send(_send_unsent)


@contextmanager
def listening(listener: Listener) -> Iterator[None]:
    """Receive this process's notices directly, and those of other processes while Redis is reachable."""
    done = threading.Event()
    _listeners.append(listener)
    if settings.REDIS_URL:
        arguments = (settings.REDIS_URL, listener, done)
        threading.Thread(target=_stay_subscribed, args=arguments, name="notices", daemon=True).start()
    try:
        yield
    finally:
        done.set()
        _listeners.remove(listener)


@cache
def _process_name(pid: int) -> str:
    """A forked process gets a name of its own, and so does one with the same id on another machine."""
    return f"{pid}-{secrets.token_hex(8)}"


def _send_unsent() -> None:
    """Only the background sender removes notices, so the first job of a burst sends them all."""
    if notices := [_unsent.popleft() for _ in range(len(_unsent))]:
        batch = Batch(_process_name(os.getpid()), notices)
        client(settings.REDIS_URL).publish(CHANNEL, msgspec.json.encode(batch))


def _stay_subscribed(url: str, listener: Listener, done: threading.Event) -> None:
    connected = True
    while not done.is_set():
        try:
            for batch in _batches(url, done):
                connected = True
                if batch and batch.sender != _process_name(os.getpid()):
                    listener(batch.notices)
        except (RedisError, OSError):
            if connected:
                logger.warning("Redis is unreachable. Streams rely on the database until it is back.")
            connected = False
            time.sleep(RECONNECT_SECONDS)


def _batches(url: str, done: threading.Event) -> Iterator[Batch | None]:
    """Yield each batch from one connection, and None for other messages. Raises if a ping is unanswered."""
    with client(url).pubsub() as subscription:
        subscription.subscribe(CHANNEL)
        while not done.is_set():
            message = subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                subscription.ping()
                message = subscription.get_message(timeout=QUIET_SECONDS)
            if message is None:
                raise TimeoutError
            batch = None
            if message["type"] == "message":
                with suppress(msgspec.DecodeError):
                    batch = msgspec.json.decode(message["data"], type=Batch)
            yield batch
