"""The stream of one player: a summary of each of their matches, and again whenever it changes."""

from itertools import islice
from typing import NamedTuple

from api.accounts.services import Identity
from api.http.caller import Caller
from api.http.schemas import Empty
from api.matches.lookups import Lookups
from api.matches.presenter import MatchPresenter
from api.streams.connection import SSEConnection, frame, gone
from api.streams.hub import Stream
from api.streams.poll import Among, VersionPoll, Watched, current_matches, valid_callers
from api.streams.reads import SharedRead, read
from events.bus.notices import Notice
from games.models import Match
from games.selectors.matches import load_available

MAX_MATCHES_PER_READ = 20


class SummaryRequest(NamedTuple):
    caller: Caller
    matches: tuple[str, ...]


class SummaryFrame(NamedTuple):
    # The match's version, and the revision of its details.
    versions: tuple[int, int]
    is_over: bool
    frame: bytes
    removed_names: dict[str, Identity]


class SummaryReply(NamedTuple):
    # None once the token has been deleted.
    caller: Caller | None
    # A match is left out if it is not the player's, or if this build can't load it.
    summaries: dict[str, SummaryFrame]


def read_summaries(requests: tuple[SummaryRequest, ...]) -> list[SummaryReply]:
    wanted = {match for request in requests for match in request.matches}
    found = {each.table.id: each for each in load_available(Match.objects.filter(Among("id", wanted)))}
    lookups = Lookups([table for _, table in found.values()])
    valid = valid_callers(request.caller for request in requests)

    def reply(caller: Caller | None, matches: tuple[str, ...]) -> SummaryReply:
        summaries = {}
        for loaded in (found[match] for match in matches if match in found):
            table = loaded.table
            if caller and (presenter := MatchPresenter(*loaded, caller, lookups)).takes_part:
                # An empty frame still records the versions, so that a poll does not read the match again.
                shown = b"" if presenter.has_unwanted_invitation else frame("summary", presenter.summary())
                versions = table.version, lookups.details_of(table).revision
                is_over = table.status == "finished"
                summaries[table.id] = SummaryFrame(versions, is_over, shown, presenter.removed_names())
        return SummaryReply(caller, summaries)

    return [reply(valid.get(caller.token), matches) for caller, matches in requests]


_reads = SharedRead(read_summaries)


class PlayerStream(Stream):
    caller: Caller

    def __init__(self, caller: Caller) -> None:
        super().__init__(caller.player, caller)
        self._versions: dict[str, tuple[int, int]] = {}
        # For each unfinished match, the names of its removed players as they were last sent.
        self._unfinished: dict[str, dict[str, Identity]] = {}
        # The matches that may have changed, in the order of their notices.
        self._to_read: dict[str, None] = {}

    async def write_to(self, connection: SSEConnection) -> None:
        current = list((await read(current_matches, (self.subject,)))[self.subject])
        for start in range(0, len(current), MAX_MATCHES_PER_READ):
            if not await self._send(
                connection, current[start : start + MAX_MATCHES_PER_READ], with_finished=False
            ):
                return
        await connection.write(frame("synced", Empty()))
        while True:
            if not self._to_read:
                await self.woken.wait()
            self.woken.clear()
            matches = list(islice(self._to_read, MAX_MATCHES_PER_READ))
            for match in matches:
                del self._to_read[match]
            if not await self._send(connection, matches, with_finished=True):
                return

    async def _send(self, connection: SSEConnection, matches: list[str], with_finished: bool) -> bool:
        """False if the stream is over."""
        caller, summaries = await _reads.ask(SummaryRequest(self.caller, tuple(matches)))
        if caller is None:
            await connection.write(gone("unauthenticated"))
            return False
        self.caller = caller
        await connection.write(
            b"".join(self._frame_for(match, summaries.get(match), with_finished) for match in matches)
        )
        return True

    def _frame_for(self, match: str, summary: SummaryFrame | None, with_finished: bool) -> bytes:
        names = self._unfinished.pop(match, {})
        known = self._versions.pop(match, None)
        if summary is None:
            return gone("removed", match) if known else b""
        self._versions[match] = summary.versions
        if not summary.is_over:
            self._unfinished[match] = summary.removed_names
        is_new = summary.versions != known or (not summary.is_over and summary.removed_names != names)
        return summary.frame if is_new and (with_finished or not summary.is_over) else b""

    def add_to_poll(self, watched: Watched) -> None:
        watched.players.add(self.subject)
        watched.removed.update(*self._unfinished.values())

    def on_notice(self, notice: Notice) -> None:
        version, _ = self._versions.get(notice.match, (0, 0))
        if notice.kind == "details" or notice.version > version:
            self._read_later(notice.match)

    def compare(self, poll: VersionPoll) -> None:
        current = poll.matches_of.get(self.subject, {})
        for match in (*self._unfinished, *current):
            found = current.get(match), poll.details.get(match, 0)
            if found != self._versions.get(match) or poll.has_renamed(self._unfinished.get(match, {})):
                self._read_later(match)

    def _read_later(self, match: str) -> None:
        self._to_read[match] = None
        self.woken.set()
