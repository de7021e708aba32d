"""Threads that run calls for the event loop, with fewer locks and futures than `run_in_executor` takes."""

import asyncio
import threading
from collections.abc import Callable
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar

T = TypeVar("T")


class Threads:
    def __init__(self, count: int, name: str) -> None:
        self._calls: SimpleQueue[tuple[asyncio.Future[Any], Callable[[Any], Any], Any]] = SimpleQueue()
        self._unstarted, self._name = count, name

    def run(self, function: Callable[[Any], T], argument: Any) -> asyncio.Future[T]:
        # Not started earlier, since the server forks.
        while self._unstarted:
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
            self._unstarted -= 1
        future = asyncio.get_running_loop().create_future()
        self._calls.put((future, function, argument))
        return future

    def _work(self) -> None:
        while True:
            _call(*self._calls.get())


def _call(future: asyncio.Future[T], function: Callable[[Any], T], argument: Any) -> None:
    outcome: tuple[Callable[[Any], None], Any]
    try:
        outcome = future.set_result, function(argument)
    except Exception as error:
        outcome = future.set_exception, error
    # The loop may have closed.
    with suppress(RuntimeError):
        future.get_loop().call_soon_threadsafe(_settle, future, *outcome)


def _settle(future: asyncio.Future[T], setter: Callable[[Any], None], value: Any) -> None:
    if not future.cancelled():
        setter(value)
