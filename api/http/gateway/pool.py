"""Threads that run the requests of some lanes.

The event loop hands out each request, so threads pause when it falls behind and can't starve it of the GIL.
"""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from queue import SimpleQueue
from typing import Any, TypeVar, cast

from api.http.gateway.lanes import Lane, Rejected, Ticket

T = TypeVar("T")

WAIT_SECONDS = 0.5
OVERDUE_SECONDS = 3.5


class Job(Ticket):
    def __init__(self, lane: Lane, caller: str, call: Callable[[], Any]) -> None:
        super().__init__(caller)
        self.lane, self.call = lane, call
        self.future: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.timer: asyncio.TimerHandle | None = None

    def resolve(self, result: Any, error: Exception | None) -> None:
        if self.future.done():
            return
        if error is None:
            self.future.set_result(result)
        else:
            self.future.set_exception(error)


class Pool:
    """Earlier lanes are served first, but each lane gets one thread before another gets more."""

    def __init__(self, name: str, threads: int, lanes: Sequence[Lane]) -> None:
        self._name, self._lanes = name, lanes
        self._unstarted = self._idle = threads
        self._started_jobs: SimpleQueue[Job] = SimpleQueue()

    async def run(self, lane: Lane, caller: str, call: Callable[[], T]) -> T:
        """Raises Rejected if no thread is free in time. Cancelling withdraws a call that still waits."""
        # The threads start on first use, because a fork would not copy them.
        while self._unstarted:
            threading.Thread(target=self._work, name=self._name, daemon=True).start()
            self._unstarted -= 1
        job = Job(lane, caller, call)
        lane.add(job)
        self._start_next()
        if job.is_waiting:
            job.timer = job.future.get_loop().call_later(WAIT_SECONDS, self._on_overdue, job, False)
        try:
            return cast(T, await job.future)
        finally:
            if job.timer:
                job.timer.cancel()
            if job.is_waiting:
                lane.remove(job)

    def _start_next(self) -> None:
        if self._idle:
            for lane in sorted(self._lanes, key=lambda lane: lane.running > 0):
                if job := lane.start_next():
                    self._idle -= 1
                    self._started_jobs.put(cast(Job, job))
                    return

    def _on_overdue(self, job: Job, is_final: bool) -> None:
        if not job.is_waiting:
            return
        if reason := "busy" if is_final else job.lane.reason_to_reject(job):
            job.lane.remove(job)
            job.resolve(None, Rejected(reason))
        else:
            job.timer = job.future.get_loop().call_later(OVERDUE_SECONDS, self._on_overdue, job, True)

    def _on_finished(self, job: Job, result: Any, error: Exception | None) -> None:
        job.lane.finish(job)
        self._idle += 1
        self._start_next()
        job.resolve(result, error)

    def _work(self) -> None:
        """Only this and `_call` run on the threads."""
        while True:
            self._call(self._started_jobs.get())

    def _call(self, job: Job) -> None:
        result, error = None, None
        try:
            result = job.call()
        except Exception as failure:
            error = failure
        # The loop may have closed.
        with suppress(RuntimeError):
            job.future.get_loop().call_soon_threadsafe(self._on_finished, job, result, error)
