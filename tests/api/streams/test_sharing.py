import asyncio

from django.db import OperationalError

from api.streams import reads as sharing
from api.streams.reads import SharedRead


def ask_at_once(answer_all, questions):
    async def ask():
        return await asyncio.gather(*map(SharedRead(answer_all).ask, questions), return_exceptions=True)

    return asyncio.run(ask())


def test_questions_asked_together_share_one_read_which_outlasts_an_outage(monkeypatch):
    monkeypatch.setattr(sharing, "RETRY_SECONDS", 0)
    reads = []

    def doubles(numbers):
        reads.append(numbers)
        if len(reads) == 1:
            raise OperationalError
        return [2 * number for number in numbers]

    assert ask_at_once(doubles, [1, 2, 3]) == [2, 4, 6]
    assert reads == [(1, 2, 3), (1, 2, 3)]


def test_a_question_that_fails_takes_no_other_with_it():
    first, failed, last = ask_at_once(lambda numbers: [6 // number for number in numbers], [1, 0, 3])
    assert (first, type(failed), last) == (6, ZeroDivisionError, 2)
