"""Threads that take requests from lanes and hand their answers to the event loop."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, TypeVar, cast

from api.http.lanes import Lane, Rejected, Ticket

T = TypeVar("T")

WAIT_SECONDS = 0.5
OVERDUE_SECONDS = 3.5


class Job(Ticket):
    def __init__(self, lane: Lane, caller: str, call: Callable[[], Any]) -> None:
        super().__init__(caller)
        self.lane, self.call = lane, call
        self.future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.timer: asyncio.TimerHandle | None = None

    def settle(self, result: Any, error: Exception | None) -> None:
        if self.future.done():
            return
        if error is None:
            self.future.set_result(result)
        else:
            self.future.set_exception(error)


class Pool:
    """Earlier lanes are served first, but each lane gets one thread before another gets more."""

    def __init__(self, name: str, threads: int, lanes: Sequence[Lane]) -> None:
        self._name, self._unstarted, self._lanes = name, threads, lanes
        self._changed = threading.Condition(threading.Lock())

    async def run(self, lane: Lane, caller: str, call: Callable[[], T]) -> T:
        """Raises Rejected if no thread is free in time. Cancelling withdraws a call that still waits."""
        # Not started earlier, since the server forks.
        while self._unstarted:
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
            self._unstarted -= 1
        job = Job(lane, caller, call)
        with self._changed:
            lane.add(job)
            self._changed.notify()
        job.timer = job.future.get_loop().call_later(WAIT_SECONDS, self._on_overdue, job)
        try:
            return cast(T, await job.future)
        finally:
            job.timer.cancel()
            with self._changed:
                if job.is_waiting:
                    lane.remove(job)

    def _on_overdue(self, job: Job) -> None:
        with self._changed:
            if not job.is_waiting:
                return
            try:
                if job.is_overdue:
                    raise Rejected("busy")
                job.lane.extend(job)
            except Rejected as rejection:
                job.lane.remove(job)
                job.settle(None, Rejected(rejection.reason))
            else:
                job.timer = job.future.get_loop().call_later(OVERDUE_SECONDS, self._on_overdue, job)

    def _work(self) -> None:
        while True:
            self._run(self._take())

    def _take(self) -> Job:
        with self._changed:
            while True:
                for lane in sorted(self._lanes, key=lambda lane: lane.running > 0):
                    if job := lane.start_next():
                        return cast(Job, job)
                self._changed.wait()

    def _run(self, job: Job) -> None:
        result, error = None, None
        try:
            result = job.call()
        except Exception as failure:
            error = failure
        with self._changed:
            job.lane.finish(job)
        # The loop may have closed.
        with suppress(RuntimeError):
            job.future.get_loop().call_soon_threadsafe(job.settle, result, error)
