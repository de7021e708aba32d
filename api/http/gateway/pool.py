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
from events.batching import Finished, run_together

T = TypeVar("T")

WAIT_SECONDS = 0.5
OVERDUE_SECONDS = 3.5
# A batch that takes longer no longer keeps the next one waiting.
STALL_SECONDS = 0.05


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


class Batch:
    """The jobs that one thread runs together."""

    def __init__(self, jobs: list[Job]) -> None:
        self.jobs, self.lane, self.unfinished = jobs, jobs[0].lane, len(jobs)
        self.loop = asyncio.get_running_loop()
        self.timer: asyncio.TimerHandle | None = None


class Pool:
    """Earlier lanes are served first, but each lane gets one thread before another gets more.

    A lane that has batches runs one at a time, and the next takes all that have arrived meanwhile. So
    batches grow with the load, and a request on an idle server waits for nothing.
    """

    def __init__(self, name: str, threads: int, lanes: Sequence[Lane]) -> None:
        self._name, self._lanes = name, lanes
        self._unstarted = self._idle = threads
        self._started: SimpleQueue[Batch] = SimpleQueue()
        self._awaited: dict[Lane, Batch] = {}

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
        if not self._idle:
            return
        for lane in sorted(self._lanes, key=lambda lane: lane.running > 0):
            if lane not in self._awaited and (jobs := lane.start_batch()):
                batch = Batch(cast(list[Job], jobs))
                if lane.max_batch > 1:
                    self._awaited[lane] = batch
                    batch.timer = batch.loop.call_later(STALL_SECONDS, self._stop_awaiting, batch)
                self._idle -= 1
                self._started.put(batch)
                return

    def _stop_awaiting(self, batch: Batch) -> None:
        if batch.timer:
            batch.timer.cancel()
            batch.timer = None
            del self._awaited[batch.lane]
        self._start_next()

    def _on_overdue(self, job: Job, is_final: bool) -> None:
        if not job.is_waiting:
            return
        if reason := "busy" if is_final else job.lane.reason_to_reject(job):
            job.lane.remove(job)
            job.resolve(None, Rejected(reason))
        else:
            job.timer = job.future.get_loop().call_later(OVERDUE_SECONDS, self._on_overdue, job, True)

    def _on_finished(self, batch: Batch, finished: list[Finished]) -> None:
        for position, result, error in finished:
            batch.lane.finish(batch.jobs[position])
            batch.jobs[position].resolve(result, error)
        batch.unfinished -= len(finished)
        self._idle += not batch.unfinished
        # Those that are left have lost a race or wait for a lock, and must not delay the next batch.
        self._stop_awaiting(batch)

    def _work(self) -> None:
        """Only this and `_call` run on the threads."""
        while True:
            self._call(self._started.get())

    def _call(self, batch: Batch) -> None:
        for finished in run_together([job.call for job in batch.jobs]):
            # The loop may have closed.
            with suppress(RuntimeError):
                batch.loop.call_soon_threadsafe(self._on_finished, batch, finished)
