"""Runs several calls on one thread, so that they share their trips to the database.

Each call is ordinary blocking code in a greenlet of its own. It stops where it calls a `Batched` function.
When all have stopped, that function runs once for all of them, and each goes on with its own result.
The calls share the thread's connection, so one that is inside a transaction does not stop, and runs the
function alone. None may stop while it holds any other lock.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextvars import Context, ContextVar
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar, cast

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.backends.base.base import BaseDatabaseWrapper
from greenlet import getcurrent, greenlet

Item = TypeVar("Item")
Result = TypeVar("Result")

PAUSE_SECONDS = 0.002

# A call may set this to a function that raises once nobody waits for its result.
check_wanted: ContextVar[Callable[[], None]] = ContextVar("check_wanted", default=lambda: None)


class Finished(NamedTuple):
    """The end of the call at `position`."""

    position: int
    result: Any
    error: Exception | None


class Batched(Generic[Item, Result]):
    """Makes a function of many items into a function of one. Outside `run_together`, a batch has one item.

    `run_all` returns a result or an exception for each item. If it raises, every caller gets the exception.
    """

    def __init__(self, run_all: Callable[[list[Item]], Sequence[Result | Exception]]) -> None:
        self.run_all = run_all

    def __call__(self, item: Item) -> Result:
        check_wanted.get()()
        if call := _stoppable_call():
            result = call.stop_at(self, item)
        else:
            [result] = self.run_all([item])
        if isinstance(result, Exception):
            raise result
        return cast(Result, result)


def _sleep(items: list[None]) -> list[None]:
    time.sleep(PAUSE_SECONDS)
    return items


_pause = Batched(_sleep)


def pause() -> None:
    """Wait a moment, after every call that can go on has done so."""
    _pause(None)


_no_work = Batched[None, None](lambda items: items)


def let_others_finish() -> None:
    """Call it before slow work, so that the other calls of this round are answered first."""
    if call := _stoppable_call():
        call.stop_at(_no_work, None)


def _attempt(function: Callable[[], Any]) -> tuple[Any, Exception | None]:
    try:
        return function(), None
    except Exception as error:
        return None, error
    except BaseException as error:
        # A game's `sys.exit` or a panic in pydantic would end the thread, and leave the others unanswered.
        failure = RuntimeError(f"A call raised {type(error).__name__}.")
        failure.__cause__ = error
        return None, failure.with_traceback(error.__traceback__)


def _run(position: int, function: Callable[[], Any]) -> Finished:
    return Finished(position, *_attempt(function))


class _Call(greenlet):
    def __init__(self, position: int, function: Callable[[], Any], connection: BaseDatabaseWrapper) -> None:
        super().__init__(lambda _: _run(position, function))
        self.connection = connection
        self.batched: Batched[Any, Any] = _pause
        self.item: Any = None

    def stop_at(self, batched: Batched[Any, Any], item: Any) -> Any:
        assert self.parent is not None
        self.batched, self.item = batched, item
        return self.parent.switch(None)


def _stoppable_call() -> _Call | None:
    call = getcurrent()
    return call if isinstance(call, _Call) and not call.connection.in_atomic_block else None


def _resume(calls: Sequence[_Call], results: Sequence[Any]) -> Iterator[Finished]:
    """Runs each call until it stops again, and yields those that end."""
    # Calls may share an exception. Its traceback must not collect the frames of them all.
    tracebacks = [result.__traceback__ if isinstance(result, Exception) else None for result in results]
    for call, result, traceback in zip(calls, results, tracebacks, strict=True):
        if isinstance(result, Exception):
            result.__traceback__ = traceback
        if (end := call.switch(result)) is not None:
            yield end


def run_together(functions: Sequence[Callable[[], Any]]) -> Iterator[list[Finished]]:
    """Yields the calls that have ended after each round, so that none waits for a slower one."""
    if len(functions) == 1:
        # It needs no greenlet, but has its own context variables as if it had one.
        yield [Context().run(_run, 0, functions[0])]
        return
    stopped: list[_Call] = []
    connection = connections[DEFAULT_DB_ALIAS]
    ready = [_Call(position, function, connection) for position, function in enumerate(functions)]
    results: Sequence[Any] = [None] * len(ready)
    while True:
        if finished := list(_resume(ready, results)):
            yield finished
        stopped += [call for call in ready if not call.dead]
        if not stopped:
            return
        batched = next((call.batched for call in stopped if call.batched is not _pause), _pause)
        ready = [call for call in stopped if call.batched is batched]
        stopped = [call for call in stopped if call.batched is not batched]
        results, error = _attempt(partial(batched.run_all, [call.item for call in ready]))
        if error is not None:
            results = [error] * len(ready)
