import asyncio
from threading import Barrier, Event

import pytest

from api.threads import Threads


def test_calls_run_side_by_side_and_each_gets_its_own_answer():
    threads, all_there = Threads(3, "test"), Barrier(3)

    def double(number):
        all_there.wait()
        return 2 * number

    async def call():
        return await asyncio.gather(*(threads.run(double, number) for number in range(6)))

    assert asyncio.run(call()) == [0, 2, 4, 6, 8, 10]


def test_an_error_reaches_the_caller_and_the_thread_goes_on():
    threads = Threads(1, "test")

    async def call():
        with pytest.raises(ValueError, match="seven"):
            await threads.run(int, "seven")
        return await threads.run(int, "7")

    assert asyncio.run(call()) == 7


def test_a_thread_outlives_a_caller_that_has_gone():
    threads, may_finish = Threads(1, "test"), Event()

    async def leave():
        threads.run(may_finish.wait, None).cancel()

    async def call():
        return await threads.run(int, "7")

    asyncio.run(leave())
    may_finish.set()
    assert asyncio.run(call()) == 7
