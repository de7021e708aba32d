"""The stream of one player: a summary of each of their matches, and again whenever it changes."""

from itertools import islice
from typing import NamedTuple

from api.accounts import services as accounts
from api.accounts.authentication import Caller
from api.matches.presenter import MatchPresenter
from api.streams.connection import SSEConnection, frame, gone
from api.streams.hub import Stream
from api.streams.poll import Among, VersionPoll, Watched, current_matches, still_valid
from api.streams.reads import SharedRead, read
from events.bus.notices import Notice
from games import selectors
from games.models import Match
from games.services import invites

MATCHES_AT_ONCE = 20


class Question(NamedTuple):
    caller: Caller
    matches: tuple[str, ...]


class Summary(NamedTuple):
    version: int
    is_over: bool
    frame: bytes


class Answer(NamedTuple):
    # None once the token has been deleted.
    caller: Caller | None
    # A match that is not the player's is left out.
    summaries: dict[str, Summary]


def summarise(questions: tuple[Question, ...]) -> list[Answer]:
    wanted = {match for question in questions for match in question.matches}
    found = {each.table.id: each for each in selectors.unpack_all(Match.objects.filter(Among("id", wanted)))}
    names = accounts.names(
        {seat.player for _, table in found.values() for seat in table.seats if seat.player}
    )
    codes = invites.codes_of(list(found))
    valid = still_valid(question.caller for question in questions)

    def answer(caller: Caller | None, matches: tuple[str, ...]) -> Answer:
        summaries = {}
        for game, table in (found[match] for match in matches if match in found):
            if caller and table.is_member(caller.player):
                shown = MatchPresenter(game, table, caller, names, codes.get(table.id)).summary()
                summaries[table.id] = Summary(
                    table.version, table.status == "finished", frame("summary", shown)
                )
        return Answer(caller, summaries)

    return [answer(valid.get(caller.token), matches) for caller, matches in questions]


_reads = SharedRead(summarise)


class PlayerStream(Stream):
    caller: Caller

    def __init__(self, caller: Caller) -> None:
        super().__init__(caller.player, caller)
        self._versions: dict[str, int] = {}
        self._unfinished: set[str] = set()
        # The matches that may have changed, in the order in which word of them came.
        self._suspects: dict[str, None] = {}

    async def write_to(self, outlet: SSEConnection) -> None:
        current = list((await read(current_matches, (self.subject,)))[self.subject])
        for start in range(0, len(current), MATCHES_AT_ONCE):
            if not await self._send(outlet, current[start : start + MATCHES_AT_ONCE], with_finished=False):
                return
        await outlet.write(frame("synced", {}))
        while True:
            if not self._suspects:
                await self.woken.wait()
            self.woken.clear()
            matches = list(islice(self._suspects, MATCHES_AT_ONCE))
            for match in matches:
                del self._suspects[match]
            if not await self._send(outlet, matches, with_finished=True):
                return

    async def _send(self, outlet: SSEConnection, matches: list[str], with_finished: bool) -> bool:
        """False if the stream is over."""
        caller, summaries = await _reads.ask(Question(self.caller, tuple(matches)))
        if caller is None:
            await outlet.write(gone("unauthenticated"))
            return False
        self.caller = caller
        await outlet.write(
            b"".join(self._news(match, summaries.get(match), with_finished) for match in matches)
        )
        return True

    def _news(self, match: str, summary: Summary | None, with_finished: bool) -> bytes:
        self._unfinished.discard(match)
        known = self._versions.pop(match, None)
        if summary is None:
            return gone("removed", match) if known else b""
        self._versions[match] = summary.version
        if not summary.is_over:
            self._unfinished.add(match)
        return summary.frame if summary.version != known and (with_finished or not summary.is_over) else b""

    def add_to_poll(self, watched: Watched) -> None:
        watched.players.add(self.subject)

    def on_notice(self, notice: Notice) -> None:
        if notice.version > self._versions.get(notice.match, 0):
            self._suspect(notice.match)

    def compare(self, census: VersionPoll) -> None:
        current = census.matches_of.get(self.subject, {})
        for match in (*self._unfinished, *current):
            if current.get(match) != self._versions.get(match):
                self._suspect(match)

    def _suspect(self, match: str) -> None:
        self._suspects[match] = None
        self.woken.set()
