"""Real processes for tests: each has a port and a log, and can be stopped, frozen or killed."""

import atexit
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path

import psutil

TIMEOUT_SECONDS = 120


def wait_for(condition, what="a condition", seconds=TIMEOUT_SECONDS):
    """Poll until `condition()` is true, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, f"Timed out waiting for {what}."
        time.sleep(0.05)
    return value


class Port:
    """A free port that nobody else is given, even while its server is down.

    Linux lets a server listen where another socket is merely bound, and offers the port to no one else.
    """

    def __init__(self):
        self.holder = socket.socket()
        self.holder.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        self.holder.bind(("127.0.0.1", 0))
        self.number = self.holder.getsockname()[1]
        if sys.platform != "linux":
            self.release()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.release()

    def release(self):
        self.holder.close()


def ended(process):
    try:
        return not process.is_running() or (process.status() == "zombie" and process.num_threads() <= 1)
    except psutil.NoSuchProcess:
        return True


class Process:
    """A program and its children. Subclasses say when it is `ready`. `with` starts and ends it."""

    stop_signal = signal.SIGTERM

    def __init__(self, command, log_path, **popen_options):
        self.command = [str(part) for part in command]
        self.log_path = Path(log_path)
        self.popen_options = popen_options
        self.popen = None
        self.log_start = 0

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.close()

    @property
    def pid(self):
        return self.popen.pid

    @property
    def running(self):
        return self.popen is not None and self.popen.poll() is None

    def log(self, this_run=False):
        """Both output streams, of all runs by default."""
        return self.log_path.read_bytes()[self.log_start if this_run else 0 :].decode(errors="replace")

    def launch(self):
        """Start without waiting, so that several can start at once."""
        assert not self.running
        with self.log_path.open("ab") as log:
            self.log_start = log.tell()
            self.popen = subprocess.Popen(
                self.command, stdin=subprocess.DEVNULL, stdout=log, stderr=log, **self.popen_options
            )
        atexit.register(self.kill)
        return self

    def wait_until_ready(self):
        def ready():
            assert self.running, f"{self.command} ended:\n{self.log(this_run=True)[-4000:]}"
            return self.ready()

        wait_for(ready, f"{self.command} to start")
        return self

    def start(self):
        return self.launch().wait_until_ready()

    def stop(self):
        """Ask it to stop, wait, and return its exit code."""
        self.thaw()
        self.popen.send_signal(self.stop_signal)
        return self.popen.wait(TIMEOUT_SECONDS)

    def restart(self):
        self.kill()
        return self.start()

    def family(self):
        """The process and its descendants, as psutil sees them."""
        if not self.running:
            return []
        root = psutil.Process(self.pid)
        return [root, *root.children(recursive=True)]

    def freeze(self):
        if self.running:
            # The parent goes first, so that it can't fork a child that we would miss.
            self.popen.send_signal(signal.SIGSTOP)
            root = psutil.Process(self.pid)
            wait_for(lambda: ended(root) or root.status() == "stopped", "a process to freeze")
            self.signal_all(signal.SIGSTOP)

    def thaw(self):
        self.signal_all(signal.SIGCONT)

    def kill(self):
        """kill -9, children included."""
        self.freeze()
        family = self.signal_all(signal.SIGKILL)
        if family:
            self.popen.wait(TIMEOUT_SECONDS)
            wait_for(lambda: all(map(ended, family)), "killed processes to end")

    def signal_all(self, number):
        family = self.family()
        for member in reversed(family):
            with suppress(psutil.NoSuchProcess):
                member.send_signal(number)
        return family

    def close(self):
        self.kill()
