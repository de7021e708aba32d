"""The stream of one match. Its watchers share each read, and those who see alike share each frame."""

from functools import cache, partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from api.accounts.authentication import Caller
from api.chat import services as chat
from api.matches.presenter import MatchPresenter
from api.streams.connection import SSEConnection, frame, gone
from api.streams.hub import Stream
from api.streams.poll import VersionPoll, Watched, still_valid
from api.streams.reads import SharedRead
from events import store
from events.bus.notices import Notice
from games import selectors
from games.services import sql

EVENTS_AT_ONCE = 100


class StreamCursor(NamedTuple):
    """Who reads, and what they have been sent so far."""

    caller: Caller | None
    version: int
    wants_legal_moves: bool
    has_match: bool = False
    # The latest revision of the talk that they were told of, and the latest that there is word of.
    talk_told: int = 0
    talk_heard: int = 1


class Batch(NamedTuple):
    frames: bytes
    # Where the reader stands after these frames, or None if they are the last.
    place: StreamCursor | None


class FrameBuilder:
    """A match as one read found it, with the frames that have been made of it."""

    def __init__(self, match: str, row: sql.MatchRow) -> None:
        self._row = row
        self._game, self._table = selectors.unpack(match, row.game, row.rules, row.stamp, row.snapshot)
        self._entries = cache(lambda after, until: list(store.read(match, after, until)))
        self._talk_changes = cache(partial(chat.changes, match))
        self._event_frames: dict[tuple[int | None, int], bytes] = {}
        self._match_frames: dict[tuple[str | None, bool], bytes] = {}

    def batch(self, place: StreamCursor) -> Batch:
        table = self._table
        scene = MatchPresenter(self._game, table, place.caller, self._row.names, self._row.code)
        if not scene.is_readable:
            return Batch(gone("removed", table.id), None)
        if place.version > table.version:
            # The store was put back to a backup. The reader learns that when it tries to resume.
            return Batch(b"", None)
        frames = b""
        if place.version < table.version:
            until = min(place.version + EVENTS_AT_ONCE, table.version)
            frames = self._events(scene, place.version, until)
            place = place._replace(version=until, has_match=False)
        if place.version < table.version:
            return Batch(frames, place)
        if not place.has_match:
            frames += self._match(scene, place.wants_legal_moves)
        hint, place = self._talk(scene, place._replace(has_match=True))
        if table.status == "finished":
            return Batch(frames + hint + frame("end", {"version": table.version}), None)
        return Batch(frames + hint, place)

    def _events(self, scene: MatchPresenter, after: int, until: int) -> bytes:
        key = (scene.seat, after)
        if key not in self._event_frames:
            events = scene.events(self._entries(after, until))
            self._event_frames[key] = b"".join(frame("event", event, event["version"]) for event in events)
        return self._event_frames[key]

    def _match(self, scene: MatchPresenter, legal_moves: bool) -> bytes:
        key = (scene.player if self._table.is_member(scene.player) else None, legal_moves)
        if key not in self._match_frames:
            self._match_frames[key] = frame(
                "match", scene.match(legal_moves=legal_moves), self._table.version
            )
        return self._match_frames[key]

    def _talk(self, scene: MatchPresenter, place: StreamCursor) -> tuple[bytes, StreamCursor]:
        if place.talk_heard <= place.talk_told or not self._table.is_member(scene.player):
            return b"", place
        if changes := self._talk_changes(place.talk_told):
            first, latest = changes
            return frame("chat", {"after": first - 1}), place._replace(talk_told=latest, talk_heard=latest)
        return b"", place._replace(talk_heard=place.talk_told)


def next_batches(match: str, places: tuple[StreamCursor, ...]) -> list[Batch]:
    row = sql.read_match(match)
    if row is None:
        return [Batch(gone("removed", match), None)] * len(places)
    moment = FrameBuilder(match, row)
    # Read after the match, so that no event goes to a token that was deleted before it.
    valid = still_valid(place.caller for place in places)
    return [
        Batch(gone("unauthenticated"), None)
        if place.caller and place.caller.token not in valid
        else moment.batch(place._replace(caller=place.caller and valid[place.caller.token]))
        for place in places
    ]


_reads: WeakValueDictionary[str, SharedRead[StreamCursor, Batch]] = WeakValueDictionary()


class MatchStream(Stream):
    def __init__(self, match: str, place: StreamCursor) -> None:
        super().__init__(match, place.caller)
        self._place = place
        self._talk_heard = 0

    async def write_to(self, outlet: SSEConnection) -> None:
        reads = _reads.setdefault(self.subject, SharedRead(partial(next_batches, self.subject)))
        while True:
            self.woken.clear()
            heard = max(self._talk_heard, self._place.talk_heard)
            frames, place = await reads.ask(self._place._replace(talk_heard=heard))
            await outlet.write(frames)
            del frames  # An idle stream keeps nothing that it has sent.
            if place is None:
                return
            self._place, self.caller = place, place.caller
            if place.has_match:
                await self.woken.wait()

    def add_to_poll(self, watched: Watched) -> None:
        watched.matches.add(self.subject)

    def on_notice(self, notice: Notice) -> None:
        if notice.kind == "chat":
            self._hear_talk(notice.version)
        elif notice.version > self._place.version:
            self.woken.set()

    def compare(self, census: VersionPoll) -> None:
        if census.versions.get(self.subject) != self._place.version:
            self.woken.set()
        self._hear_talk(census.talk.get(self.subject, 0))

    def _hear_talk(self, revision: int) -> None:
        if revision > max(self._talk_heard, self._place.talk_told):
            self._talk_heard = revision
            self.woken.set()
