"""Keeps a set of forked processes running until it is told to stop."""

import logging
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from multiprocessing.process import BaseProcess

log = logging.getLogger(__name__)

Job = Callable[[], None]

STOP_SIGNALS = (signal.SIGINT, signal.SIGTERM)
GRACE_SECONDS = 8


def on_stop_signal(act: Callable[[], None]) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, lambda *_: act())


class Supervisor:
    def __init__(self, jobs: dict[str, Job], on_exit: Callable[[int], None] | None = None) -> None:
        self.jobs = jobs
        self.on_exit = on_exit
        self.stopping = False
        on_stop_signal(self.ask_to_stop)
        self.children = {name: self.fork(name) for name in jobs}

    def ask_to_stop(self) -> None:
        self.stopping = True

    def watch(self) -> None:
        """Replace each child that ends, until a stop signal comes."""
        while not self.stopping:
            for name, child in self.children.items():
                if not child.is_alive() and not self.stopping:
                    log.warning("Restarting a process.", extra={"job": name, "exit_code": child.exitcode})
                    if self.on_exit and child.pid:
                        self.on_exit(child.pid)
                    child.close()
                    self.children[name] = self.fork(name)
            time.sleep(0.5)

    def stop(self) -> None:
        for child in self.children.values():
            child.terminate()
        deadline = time.monotonic() + GRACE_SECONDS
        for child in self.children.values():
            child.join(max(0, deadline - time.monotonic()))
            child.kill()
            child.join()

    def fork(self, name: str) -> BaseProcess:
        child = multiprocessing.get_context("fork").Process(target=live, args=(self.jobs[name], os.getpid()))
        # Held back until the child has handlers of its own, or it could swallow an order to stop.
        signal.pthread_sigmask(signal.SIG_BLOCK, STOP_SIGNALS)
        child.start()
        signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
        return child


def live(job: Job, parent: int) -> None:
    for number in STOP_SIGNALS:
        signal.signal(number, signal.SIG_DFL)
    threading.Thread(target=follow_parent, args=(parent,), daemon=True).start()
    signal.pthread_sigmask(signal.SIG_UNBLOCK, STOP_SIGNALS)
    try:
        job()
    except Exception:
        log.exception("A process failed.")
        sys.exit(1)


def follow_parent(parent: int) -> None:
    """A supervisor that was killed outright must leave no orphan holding its port."""
    while os.getppid() == parent:
        time.sleep(0.2)
    os.kill(os.getpid(), signal.SIGTERM)
    time.sleep(GRACE_SECONDS)
    os.kill(os.getpid(), signal.SIGKILL)
