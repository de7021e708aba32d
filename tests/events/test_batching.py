import sys
import traceback
from contextvars import ContextVar
from functools import partial

import pytest

from events.batching import Batched, run_together

echo = Batched(lambda items: items)


def together(*functions):
    return sorted(end for finished in run_together(functions) for end in finished)


@pytest.mark.parametrize("count", [1, 3])
def test_each_call_has_context_variables_of_its_own(count):
    variable = ContextVar("variable", default=None)

    def call(number):
        inherited = variable.get()
        variable.set(number)
        echo(None)
        return inherited, variable.get()

    for _ in range(2):
        ends = together(*(partial(call, number) for number in range(count)))
        assert [end.result for end in ends] == [(None, number) for number in range(count)]


def test_a_call_that_exits_fails_alone():
    before, exited, after = together(partial(echo, 1), sys.exit, partial(echo, 2))

    assert (before.result, after.result) == (1, 2)
    assert (type(exited.error), type(exited.error.__cause__)) == (RuntimeError, SystemExit)


def test_every_call_ends_if_their_batched_function_exits():
    ends = together(*[partial(Batched(sys.exit), None)] * 2)

    assert [type(end.error) for end in ends] == [RuntimeError] * 2


def test_the_traceback_of_a_shared_error_has_the_frames_of_one_call():
    @Batched
    def fail(items):
        raise OSError

    def call():
        try:
            fail(None)
        except OSError as error:
            return [frame.name for frame in traceback.extract_tb(error.__traceback__)]

    first, second = together(call, call)

    assert first.result == second.result
    assert (first.result[0], first.result[-1]) == ("call", "fail")
