"""A background sender, which keeps Redis off the path of a move.

Its jobs are hints whose loss costs only time, so it drops them rather than wait or fall behind.
"""

import logging
import os
import threading
from collections.abc import Callable
from queue import SimpleQueue
from time import monotonic, sleep

logger = logging.getLogger(__name__)

Job = Callable[[], object]

MAX_WAITING = 10_000
# By then the sweep and the streams' own checks have found the change that the job reports.
STALE_SECONDS = 5.0
# A pause after each round lets a busy process gather jobs, instead of switching threads for each.
PAUSE_SECONDS = 0.005
LOG_INTERVAL_SECONDS = 30.0


class BackgroundSender:
    def __init__(self) -> None:
        self._reset()
        # A forked child inherits the jobs, but not the thread.
        os.register_at_fork(after_in_child=self._reset)

    def _reset(self) -> None:
        self._jobs: SimpleQueue[tuple[float, Job]] = SimpleQueue()
        self._thread: threading.Thread | None = None
        self._starting = threading.Lock()
        self._next_log_at = 0.0

    def send(self, job: Job) -> None:
        """Run the job soon, on another thread. Never blocks and never raises."""
        if self._jobs.qsize() < MAX_WAITING:
            self._jobs.put((monotonic(), job))
        if self._thread is None:
            self._start()

    def _start(self) -> None:
        with self._starting:
            if self._thread is None:
                thread = threading.Thread(target=self._run, name="sender", daemon=True)
                try:
                    thread.start()
                except RuntimeError:
                    self._log_failure()
                else:
                    self._thread = thread

    def _run(self) -> None:
        while True:
            queued_at, job = self._jobs.get()
            if monotonic() - queued_at < STALE_SECONDS:
                try:
                    job()
                except Exception:
                    self._log_failure()
            if self._jobs.empty():
                sleep(PAUSE_SECONDS)

    def _log_failure(self) -> None:
        if monotonic() >= self._next_log_at:
            self._next_log_at = monotonic() + LOG_INTERVAL_SECONDS
            logger.warning("A notice or a wake-up was not sent. Play goes on, more slowly.", exc_info=True)


send = BackgroundSender().send
