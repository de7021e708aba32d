import asyncio

from django.db import OperationalError

from api.streams import reads
from api.streams.reads import SharedRead


def ask_at_once(read_all, requests):
    async def ask():
        return await asyncio.gather(*map(SharedRead(read_all).ask, requests), return_exceptions=True)

    return asyncio.run(ask())


def test_concurrent_requests_share_one_read_which_is_retried_after_an_outage(monkeypatch):
    monkeypatch.setattr(reads, "RETRY_SECONDS", 0)
    batches = []

    def doubles(numbers):
        batches.append(numbers)
        if len(batches) == 1:
            raise OperationalError
        return [2 * number for number in numbers]

    assert ask_at_once(doubles, [1, 2, 3]) == [2, 4, 6]
    assert batches == [(1, 2, 3), (1, 2, 3)]


def test_a_request_that_fails_does_not_fail_the_others():
    first, failed, last = ask_at_once(lambda numbers: [6 // number for number in numbers], [1, 0, 3])
    assert (first, type(failed), last) == (6, ZeroDivisionError, 2)
