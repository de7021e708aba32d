"""Database reads for streams: on a few threads of their own, and shared by all who ask at once."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import Error as DatabaseError
from django.db import close_old_connections

logger = logging.getLogger(__name__)

Question = TypeVar("Question")
Answer = TypeVar("Answer")

THREADS = 3
RETRY_SECONDS = 1.0
# A crowd that reconnects at once is served in turns, so that no one read holds a thread for long.
MAX_BATCH_SIZE = 250

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="streams")


async def read(job: Callable[[Question], Answer], question: Question) -> Answer:
    """Outlasts a database outage. The streams that wait meanwhile keep their places."""

    def run() -> Answer:
        close_old_connections()
        return job(question)

    complained = False
    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, run)
        except DatabaseError:
            if not complained:
                logger.warning("Streams can't read the database, and will keep trying.", exc_info=True)
            complained = True
            await asyncio.sleep(RETRY_SECONDS)


class SharedRead(Generic[Question, Answer]):
    """Gathers questions, and answers them with one read. A read starts after its questions were asked."""

    def __init__(self, answer_all: Callable[[tuple[Question, ...]], Sequence[Answer]]) -> None:
        self._answer_all = answer_all
        self._asked: list[tuple[Question, asyncio.Future[Answer]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, question: Question) -> asyncio.Future[Answer]:
        answer = asyncio.get_running_loop().create_future()
        self._asked.append((question, answer))
        self._task = self._task or asyncio.create_task(self._answer_in_turns())
        return answer

    async def _answer_in_turns(self) -> None:
        while turn := self._asked[:MAX_BATCH_SIZE]:
            del self._asked[:MAX_BATCH_SIZE]
            await self._answer(turn)
        self._task = None

    async def _answer(self, turn: list[tuple[Question, asyncio.Future[Answer]]]) -> None:
        try:
            answers = await read(self._answer_all, tuple(question for question, _ in turn))
        except Exception as error:
            if len(turn) > 1:
                # One match that can't be shown must not end the streams of others.
                for asked in turn:
                    await self._answer([asked])
            elif not turn[0][1].done():
                turn[0][1].set_exception(error)
        else:
            for (_, waiting), answer in zip(turn, answers, strict=True):
                if not waiting.done():
                    waiting.set_result(answer)
