"""Database reads for streams: they run on their own threads, and concurrent ones are batched."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Generic, TypeVar

from django.db import Error as DatabaseError
from django.db import close_old_connections

logger = logging.getLogger(__name__)

Request = TypeVar("Request")
Reply = TypeVar("Reply")

THREADS = 3
RETRY_SECONDS = 1.0
# Many streams that reconnect at once are served in batches, so that no read blocks a thread for long.
MAX_BATCH_SIZE = 250

_threads = ThreadPoolExecutor(THREADS, thread_name_prefix="streams")


async def read(job: Callable[[Request], Reply], request: Request) -> Reply:
    """Retries until the database is back, so an outage ends no stream."""

    def run() -> Reply:
        close_old_connections()
        return job(request)

    has_logged = False
    while True:
        try:
            return await asyncio.get_running_loop().run_in_executor(_threads, run)
        except DatabaseError:
            if not has_logged:
                logger.warning("Streams can't read the database, and will keep trying.", exc_info=True)
            has_logged = True
            await asyncio.sleep(RETRY_SECONDS)


class SharedRead(Generic[Request, Reply]):
    """Serves many requests with one read, which starts after all of them were made."""

    def __init__(self, read_all: Callable[[tuple[Request, ...]], Sequence[Reply]]) -> None:
        self._read_all = read_all
        self._pending: list[tuple[Request, asyncio.Future[Reply]]] = []
        self._task: asyncio.Task[None] | None = None

    def ask(self, request: Request) -> asyncio.Future[Reply]:
        reply = asyncio.get_running_loop().create_future()
        self._pending.append((request, reply))
        self._task = self._task or asyncio.create_task(self._read_in_batches())
        return reply

    async def _read_in_batches(self) -> None:
        while batch := self._pending[:MAX_BATCH_SIZE]:
            del self._pending[:MAX_BATCH_SIZE]
            await self._read(batch)
        self._task = None

    async def _read(self, batch: list[tuple[Request, asyncio.Future[Reply]]]) -> None:
        try:
            replies = await read(self._read_all, tuple(request for request, _ in batch))
        except Exception as error:
            if len(batch) > 1:
                # One match that can't be shown must not end the streams of others.
                for pending in batch:
                    await self._read([pending])
            elif not batch[0][1].done():
                batch[0][1].set_exception(error)
        else:
            for (_, waiting), reply in zip(batch, replies, strict=True):
                if not waiting.done():
                    waiting.set_result(reply)
