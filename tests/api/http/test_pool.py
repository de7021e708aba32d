import asyncio
from functools import partial
from threading import Barrier, Event

import pytest

from api.http.gateway import lanes, pool
from api.http.gateway.lanes import Lane, Rejected
from api.http.gateway.pool import Pool
from events.batching import Batched


@pytest.fixture(autouse=True)
def long_wait(monkeypatch):
    monkeypatch.setattr(pool, "WAIT_SECONDS", 600)


async def occupy(threads, lane, caller="holder"):
    """Keeps a thread busy until the returned event is set."""
    has_started, may_finish = Event(), Event()
    task = asyncio.create_task(threads.run(lane, caller, lambda: has_started.set() or may_finish.wait()))
    await asyncio.to_thread(has_started.wait)
    may_finish.task = task
    return may_finish


async def queued(*runs):
    tasks = [asyncio.create_task(run) for run in runs]
    await asyncio.sleep(0)
    return tasks


def test_calls_run_concurrently_and_each_gets_its_own_answer():
    lane, all_there = Lane(3), Barrier(3)
    threads = Pool("test", 3, [lane])

    def double(number):
        all_there.wait()
        return 2 * number

    async def call():
        return await asyncio.gather(*(threads.run(lane, str(n), partial(double, n)) for n in range(6)))

    assert asyncio.run(call()) == [0, 2, 4, 6, 8, 10]


def test_an_error_reaches_the_caller_and_the_thread_takes_the_next_call():
    lane = Lane(1)
    threads = Pool("test", 1, [lane])

    async def call():
        with pytest.raises(ValueError, match="seven"):
            await threads.run(lane, "ada", partial(int, "seven"))
        return await threads.run(lane, "ada", partial(int, "7"))

    assert asyncio.run(call()) == 7


def test_a_thread_is_free_again_after_a_call_that_was_cancelled_while_it_ran():
    lane = Lane(1)
    threads = Pool("test", 1, [lane])

    async def call():
        holder = await occupy(threads, lane)
        holder.task.cancel()
        await asyncio.wait([holder.task])
        holder.set()
        return await threads.run(lane, "ada", partial(int, "7"))

    assert asyncio.run(call()) == 7


@pytest.mark.parametrize(("count", "expected"), [(1, ["move", "read"]), (2, ["read", "move"])])
def test_moves_go_first_unless_they_already_have_a_thread_and_reads_have_none(count, expected):
    moves, reads, order = Lane(count), Lane(1), []
    threads = Pool("test", count, [moves, reads])

    async def call():
        first, *others = [await occupy(threads, moves, str(n)) for n in range(count)]
        waiting = await queued(
            threads.run(reads, "ada", partial(order.append, "read")),
            threads.run(moves, "bo", partial(order.append, "move")),
        )
        first.set()
        await asyncio.gather(*waiting)
        for other in others:
            other.set()

    asyncio.run(call())
    assert order == expected


def test_calls_that_arrive_during_a_batch_form_the_next(monkeypatch):
    monkeypatch.setattr(pool, "STALL_SECONDS", 600)
    lane = Lane(4, max_batch=3)
    threads, batch_of = Pool("test", 4, [lane]), Batched(lambda items: [items] * len(items))

    async def call():
        holder = await occupy(threads, lane)
        waiting = await queued(*(threads.run(lane, str(n), partial(batch_of, n)) for n in range(4)))
        holder.set()
        return await asyncio.gather(*waiting)

    assert asyncio.run(call()) == [[0, 1, 2]] * 3 + [[3]]


def test_a_stalled_batch_does_not_hold_up_the_next():
    lane = Lane(2, max_batch=3)
    threads = Pool("test", 2, [lane])

    async def call():
        holder = await occupy(threads, lane)
        answer = await threads.run(lane, "ada", partial(int, "7"))
        holder.set()
        return answer

    assert asyncio.run(call()) == 7


def test_a_call_that_is_cancelled_while_it_waits_never_runs():
    lane, ran = Lane(1), []
    threads = Pool("test", 1, [lane])

    async def call():
        holder = await occupy(threads, lane)
        cancelled, kept = await queued(
            *(threads.run(lane, n, partial(ran.append, n)) for n in ("gone", "kept"))
        )
        cancelled.cancel()
        await asyncio.wait([cancelled])
        holder.set()
        await kept

    asyncio.run(call())
    assert ran == ["kept"]


def test_after_the_first_timeout_only_the_first_few_calls_keep_waiting(monkeypatch):
    lane = Lane(1)
    threads = Pool("test", 1, [lane])

    async def call():
        holder = await occupy(threads, lane)
        monkeypatch.setattr(pool, "WAIT_SECONDS", 0)
        monkeypatch.setattr(pool, "OVERDUE_SECONDS", 600)
        waiting = await queued(*(threads.run(lane, str(n), int) for n in range(lanes.MAX_AHEAD + 1)))
        with pytest.raises(Rejected):
            await next(asyncio.as_completed(waiting))
        holder.set()
        return await asyncio.gather(*waiting, return_exceptions=True)

    assert asyncio.run(call()).count(0) == lanes.MAX_AHEAD


def test_a_call_is_rejected_at_the_second_timeout(monkeypatch):
    lane = Lane(1)
    threads = Pool("test", 1, [lane])

    async def call():
        holder = await occupy(threads, lane)
        monkeypatch.setattr(pool, "WAIT_SECONDS", 0)
        monkeypatch.setattr(pool, "OVERDUE_SECONDS", 0)
        with pytest.raises(Rejected):
            await threads.run(lane, "ada", int)
        holder.set()

    asyncio.run(call())
