"""Keeps a set of forked processes running until it is told to stop, or one of them can't start."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable

from django.core.management.base import CommandError

log = logging.getLogger(__name__)

# A job calls it once it has started, and may go on calling it to show that it still works.
Heartbeat = Callable[[], None]
Job = Callable[[Heartbeat], None]

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 8
MAX_FAILED_STARTS = 3

_context = multiprocessing.get_context("fork")


def on_stop_signal(callback: Callable[[], None]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: callback())


class Child:
    def __init__(self, name: str, job: Job) -> None:
        self.name, self._job = name, job
        # Shared with the process: the time of its last heartbeat, or 0.
        self._heartbeat = _context.RawValue("d")
        self._failed_starts = 0
        self._fork()

    @property
    def silent_seconds(self) -> float:
        return time.monotonic() - self._heartbeat.value if self._heartbeat.value else float("inf")

    def restart(self) -> None:
        code = self.process.exitcode
        has_failed = not self._heartbeat.value and code not in (-signal.SIGKILL, -signal.SIGTERM)
        self._failed_starts = self._failed_starts + 1 if has_failed else 0
        if self._failed_starts == MAX_FAILED_STARTS:
            raise CommandError(
                f"{self.name} failed to start {MAX_FAILED_STARTS} times. The log above says why."
            )
        log.warning("Restarting a process.", extra={"job": self.name, "exit_code": code})
        self.process.close()
        self._fork()

    def _fork(self) -> None:
        self._heartbeat.value = 0
        self.process = _context.Process(target=self._run, args=(os.getpid(),))
        # Block the signals until the child has its own handlers, or it could miss one.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        self.process.start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)

    def _run(self, parent: int) -> None:
        for number in STOP_SIGNALS:
            signal.signal(number, signal.SIG_DFL)
        threading.Thread(target=_exit_with_parent, args=(parent,), daemon=True).start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        try:
            self._job(self._send_heartbeat)
        except Exception:
            log.exception("A process failed.", extra={"job": self.name})
            sys.exit(1)

    def _send_heartbeat(self) -> None:
        self._heartbeat.value = time.monotonic()


class Supervisor:
    def __init__(self, jobs: dict[str, Job], on_exit: Callable[[int], None] | None = None) -> None:
        self.on_exit = on_exit
        self.stopping = False
        on_stop_signal(self.ask_to_stop)
        self.children = [Child(name, job) for name, job in jobs.items()]

    def ask_to_stop(self) -> None:
        self.stopping = True

    def watch(self, after_round: Callable[[list[Child]], None] | None = None) -> None:
        """Replace each child that ends, until a stop signal comes. Raises if one keeps failing to start."""
        while not self.stopping:
            for child in self.children:
                if not child.process.is_alive() and not self.stopping:
                    if self.on_exit and child.process.pid:
                        self.on_exit(child.process.pid)
                    child.restart()
            if after_round:
                after_round(self.children)
            time.sleep(0.5)

    def stop(self) -> None:
        processes = [child.process for child in self.children]
        for process in processes:
            process.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for process in processes:
            process.join(max(0, deadline - time.monotonic()))
            process.kill()
            process.join()


def _exit_with_parent(parent: int) -> None:
    """If the supervisor is killed with SIGKILL, its children must exit and free the port."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.kill(os.getpid(), signal.SIGKILL)
