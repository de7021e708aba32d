"""Wakes this process's streams: at once on a notice, or after a poll if the notice was lost."""

import asyncio
import contextvars
import logging
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache

from api.http.caller import Caller
from api.queue import presence as queue
from api.streams.connection import SSEConnection
from api.streams.poll import VersionPoll, Watched, poll_versions
from api.streams.reads import read
from events.bus.notices import Notice, listening

logger = logging.getLogger(__name__)

POLL_SECONDS = 2.5


class Stream(ABC):
    """A wake-up is only a hint: a stream reads everything that it sends from the database."""

    def __init__(self, subject: str, caller: Caller | None) -> None:
        # The id of the match or the player that it is about.
        self.subject, self.caller = subject, caller
        self.woken = asyncio.Event()

    @abstractmethod
    async def write_to(self, connection: SSEConnection) -> None:
        """Returns when the stream is over."""

    @abstractmethod
    def add_to_poll(self, watched: Watched) -> None:
        """Add what the poll must cover for this stream."""

    @abstractmethod
    def on_notice(self, notice: Notice) -> None: ...

    @abstractmethod
    def compare(self, poll: VersionPoll) -> None: ...


class Hub:
    def __init__(self, loop: asyncio.AbstractEventLoop) -> None:
        self._loop = loop
        self._streams: dict[str, set[Stream]] = {}
        self._task = loop.create_task(self._run(), context=contextvars.Context())

    @contextmanager
    def register(self, stream: Stream) -> Iterator[None]:
        self._streams.setdefault(stream.subject, set()).add(stream)
        try:
            yield
        finally:
            self._streams[stream.subject].remove(stream)
            if not self._streams[stream.subject]:
                del self._streams[stream.subject]

    async def _run(self) -> None:
        with listening(self._filter):
            while True:
                await asyncio.sleep(POLL_SECONDS)
                try:
                    await self._poll()
                except Exception:
                    logger.exception("Streams could not be checked against the database.")

    def _filter(self, notices: Sequence[Notice]) -> None:
        """Runs on any thread. Most notices are for no stream here, and must not wake the event loop."""
        is_streamed = self._streams.__contains__
        if wanted := [n for n in notices if is_streamed(n.match) or any(map(is_streamed, n.players))]:
            with suppress(RuntimeError):  # The loop has closed.
                self._loop.call_soon_threadsafe(self._deliver, wanted)

    def _deliver(self, notices: Sequence[Notice]) -> None:
        for notice in notices:
            for subject in (notice.match, *notice.players):
                for stream in self._streams.get(subject, ()):
                    stream.on_notice(notice)

    async def _poll(self) -> None:
        """Find the lost notices, and keep alive the queue entries of those whose own streams are open."""
        streams = [stream for streams in self._streams.values() for stream in streams]
        if not streams:
            return
        watched = Watched(set(), set(), {stream.caller.token for stream in streams if stream.caller})
        for stream in streams:
            stream.add_to_poll(watched)
        poll = await read(poll_versions, watched)
        for stream in streams:
            stream.compare(poll)
            if stream.caller and poll.staff.get(stream.caller.token) != stream.caller.is_staff:
                stream.woken.set()
        if watched.players:
            await read(queue.renew_for, watched.players)


# One for each event loop, made when its first stream opens.
hub_of = cache(Hub)
