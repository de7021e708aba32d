"""Plays a simulation's matches in one process or in several."""

import multiprocessing
import os
import signal
import sys
from collections import deque
from collections.abc import Generator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread

from games.simulation import Result, SimulationError
from games.simulation.plan import Plan

# Enough that one long match does not leave the other processes idle. `Executor.map` would queue them all.
QUEUED_PER_JOB = 16


def play_all(plan: Plan, matches: int, jobs: int = 1) -> Generator[Result, None, None]:
    """The results in the order of the matches, so they are the same for any number of jobs."""
    jobs = min(jobs, matches)
    if jobs == 1:
        yield from map(plan.play, range(matches))
        return
    # Not `fork`, which is unsafe while the progress bar's thread runs.
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"), _start_worker)
    queued: deque[Future[Result]] = deque()
    try:
        for index in range(matches):
            queued.append(_submit(pool, plan, index))
            if len(queued) == jobs * QUEUED_PER_JOB:
                yield queued.popleft().result()
        while queued:
            yield queued.popleft().result()
    except BrokenProcessPool:
        raise SimulationError("A process that played matches was killed, or it crashed.") from None
    finally:
        # The caller can report at once. Python waits at exit for the matches that have begun.
        pool.shutdown(wait=False, cancel_futures=True)


def _submit(pool: ProcessPoolExecutor, plan: Plan, index: int) -> Future[Result]:
    """A terminal sends Ctrl-C to every process, and the pool hangs if a worker exits while it sends a result.

    Submitting may start a worker, which inherits the blocked signal and so never gets it.
    """
    if sys.platform == "win32":
        return pool.submit(plan.play, index)
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        return pool.submit(plan.play, index)
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Otherwise a worker would wait for ever after the main process is killed."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
