import logging
from select import PIPE_BUF
from types import SimpleNamespace

import pytest

from config.diagnostics import batching
from tests.system.processes import wait_for


@pytest.fixture
def writes():
    return []


@pytest.fixture
def timers(monkeypatch):
    """The callbacks of the timers that were started. None runs by itself."""
    started = []
    monkeypatch.setattr(
        batching.threading, "Timer", lambda _, call: SimpleNamespace(start=lambda: started.append(call))
    )
    return started


@pytest.fixture
def log(writes, monkeypatch):
    monkeypatch.setattr(batching, "monotonic", lambda: 1.0)
    handler = batching.BatchingHandler(SimpleNamespace(write=writes.append, flush=lambda: None))

    def log(*messages, level=logging.INFO):
        for message in messages:
            handler.handle(logging.LogRecord(batching.REQUEST_LOGGER, level, "", 0, message, (), None))

    return log


def test_an_idle_server_writes_a_line_at_once(log, writes):
    log("a")
    assert writes == ["a\n"]


def test_lines_that_follow_closely_are_written_together(log, writes, timers):
    log("a", "b", "c")
    [flush] = timers
    flush()
    assert writes == ["a\n", "b\nc\n"]


def test_a_delayed_line_is_written_without_another_request(log, writes):
    log("a", "b")
    wait_for(lambda: writes == ["a\n", "b\n"])


def test_a_warning_is_written_at_once_after_the_delayed_lines(log, writes, timers):
    log("a", "b")
    log("warning", level=logging.WARNING)
    assert writes == ["a\n", "b\nwarning\n"]


def test_a_full_batch_is_written_at_once_in_pieces_that_a_pipe_keeps_whole(log, writes, timers):
    log("first", *["a request's line"] * batching.MAX_PENDING)
    assert "".join(writes).count("\n") == 1 + batching.MAX_PENDING
    assert all(len(piece) <= PIPE_BUF and piece.endswith("\n") for piece in writes)
