"""Writes a busy server's request lines in batches.

Every write releases the GIL, which costs a thread switch under load, and formatting is faster in a loop.
"""

import logging
import threading
from collections.abc import Iterator
from select import PIPE_BUF
from time import monotonic
from typing import TextIO

REQUEST_LOGGER = "api.requests"
DELAY_SECONDS = 0.1
MAX_PENDING = 1000


class BatchingHandler(logging.StreamHandler):  # type: ignore[type-arg]
    """Delays a request's line only if another line was just written. Lines keep their order."""

    def __init__(self, stream: TextIO | None = None) -> None:
        super().__init__(stream)
        self._pending: list[logging.LogRecord] = []
        self._delay_until = 0.0

    def emit(self, record: logging.LogRecord) -> None:
        self._pending.append(record)
        is_routine = record.name == REQUEST_LOGGER and record.levelno == logging.INFO
        if not is_routine or len(self._pending) >= MAX_PENDING:
            self.flush()
        elif len(self._pending) == 1:
            self._flush_soon()

    def flush(self) -> None:
        self.acquire()
        try:
            records, self._pending = self._pending, []
            if records:
                self._write(records)
        finally:
            self.release()

    def _flush_soon(self) -> None:
        if monotonic() >= self._delay_until:
            self.flush()
            return
        timer = threading.Timer(DELAY_SECONDS, self.flush)
        # An exiting process waits for it. That includes a forked one, which runs no `atexit` handlers.
        timer.daemon = False
        try:
            timer.start()
        except RuntimeError:
            self.flush()

    def _write(self, records: list[logging.LogRecord]) -> None:
        self._delay_until = monotonic() + DELAY_SECONDS
        lines = []
        for record in records:
            try:
                lines.append(self.format(record) + self.terminator)
            except Exception:
                self.handleError(record)
        try:
            for chunk in _chunks(lines):
                self.stream.write(chunk)
                self.stream.flush()
        except Exception:
            self.handleError(records[-1])


def _chunks(lines: list[str]) -> Iterator[str]:
    """Processes may share a pipe, and a write of more than PIPE_BUF bytes can be split by another."""
    chunk = ""
    for line in lines:
        if chunk and len(chunk) + len(line) > PIPE_BUF:
            yield chunk
            chunk = ""
        chunk += line
    yield chunk
