"""The stream of one match. Its readers share each database read, and each frame that is the same for them."""

import asyncio
from collections.abc import Mapping
from functools import cache, partial
from typing import NamedTuple
from weakref import WeakValueDictionary

from api.accounts.services import Identity
from api.chat import services as chat
from api.http.caller import Caller
from api.matches.lookups import Lookups
from api.matches.presenter import MatchPresenter
from api.matches.queries import MatchRow, read_match
from api.matches.rendering import Rendering
from api.streams.connection import SSEConnection, frame, gone
from api.streams.hub import Stream
from api.streams.poll import VersionPoll, Watched, valid_callers
from api.streams.reads import SharedRead
from api.streams.schemas import ChatFrame, EndFrame
from api.streams.watchers import watchers_of
from events import store
from events.bus.notices import Notice
from games.selectors.matches import from_row

MAX_EVENTS_PER_BATCH = 100


class StreamCursor(NamedTuple):
    """A reader, and what they have been sent so far."""

    caller: Caller | None
    version: int
    wants_legal_moves: bool
    has_match: bool = False
    # The last chat revision that was sent to the reader, and the last that is known to exist.
    chat_sent: int = 0
    chat_known: int = 1
    # The revision of the details in the last `match` frame.
    details: int = 0
    # The ids of the match's shares at the last read, and of the one that the reader holds instead of a token.
    shares: frozenset[str] = frozenset()
    share: str | None = None
    wants_reasons: bool = False
    wants_patches: bool = False
    # With patches, the match that the reader has built from this connection's frames.
    base: Rendering | None = None
    removed_names: Mapping[str, Identity] = {}


class Batch(NamedTuple):
    frames: bytes
    # The cursor after these frames, or None if the stream ends with them.
    cursor: StreamCursor | None


class FrameBuilder:
    """Builds and caches the frames for one read of a match."""

    def __init__(self, match: str, row: MatchRow) -> None:
        self._game, self._table = from_row(row.snapshot)
        self._lookups = Lookups([self._table], row)
        self._shares = frozenset(row.shares)
        self._entries = cache(lambda after, until: list(store.read(match, after, until)))
        self._chat_changes = cache(partial(chat.changes, match))
        self._event_frames: dict[tuple[int | None, int], bytes] = {}
        self._renderings: dict[tuple[str | None, bool, bool], Rendering] = {}
        # By the tags of the rendering and of its base.
        self._match_frames: dict[tuple[str, str | None], bytes] = {}

    def batch(self, cursor: StreamCursor) -> Batch:
        table = self._table
        if cursor.share and cursor.share not in self._shares:
            return Batch(gone("unauthenticated"), None)
        presenter = MatchPresenter(
            self._game, table, cursor.caller, self._lookups, is_shared=bool(cursor.share)
        )
        if not presenter.is_readable:
            return Batch(gone("removed", table.id), None)
        if cursor.version > table.version:
            # The store was restored from a backup. The reader learns that when it tries to resume.
            return Batch(b"", None)
        frames = b""
        if cursor.version < table.version:
            until = min(cursor.version + MAX_EVENTS_PER_BATCH, table.version)
            frames = self._events(presenter, cursor.version, until)
            cursor = cursor._replace(version=until, has_match=False)
        if cursor.version < table.version:
            return Batch(frames, cursor)
        details, names = presenter.details().revision, presenter.removed_names()
        sees_other_shares = cursor.shares != self._shares and table.is_member(presenter.player)
        if (
            not cursor.has_match
            or sees_other_shares
            or (cursor.details, cursor.removed_names) != (details, names)
        ):
            match_frame, cursor = self._match(presenter, cursor)
            frames += match_frame
        cursor = cursor._replace(has_match=True, details=details, shares=self._shares, removed_names=names)
        chat_frame, cursor = self._chat(presenter, cursor)
        if table.status == "finished":
            return Batch(frames + chat_frame + frame("end", EndFrame(version=table.version)), None)
        return Batch(frames + chat_frame, cursor)

    def _events(self, presenter: MatchPresenter, after: int, until: int) -> bytes:
        key = (presenter.seat, after)
        if key not in self._event_frames:
            events = presenter.events(self._entries(after, until))
            self._event_frames[key] = b"".join(frame("event", event, event["version"]) for event in events)
        return self._event_frames[key]

    def _match(self, presenter: MatchPresenter, cursor: StreamCursor) -> tuple[bytes, StreamCursor]:
        rendering, base = self._render(presenter, cursor), cursor.base
        key = rendering.tag, base.tag if base else None
        if key not in self._match_frames:
            self._match_frames[key] = (
                frame("patch", rendering.patch_from(base), rendering.version)
                if base
                else frame("match", rendering.match(), rendering.version)
            )
        return self._match_frames[key], cursor._replace(base=rendering if cursor.wants_patches else None)

    def _render(self, presenter: MatchPresenter, cursor: StreamCursor) -> Rendering:
        table, player = self._table, presenter.player
        is_known = presenter.takes_part or player in table.invited or player in table.removed
        legal_moves, reasons = cursor.wants_legal_moves, cursor.wants_reasons
        key = (player if is_known or presenter.is_kept_out else None, legal_moves, reasons)
        if key not in self._renderings:
            self._renderings[key] = presenter.render(legal_moves=legal_moves, reasons=reasons)
        return self._renderings[key]

    def _chat(self, presenter: MatchPresenter, cursor: StreamCursor) -> tuple[bytes, StreamCursor]:
        if cursor.chat_known <= cursor.chat_sent or not self._table.is_member(presenter.player):
            return b"", cursor
        if changes := self._chat_changes(cursor.chat_sent):
            first, latest = changes
            return frame("chat", ChatFrame(after=first - 1)), cursor._replace(
                chat_sent=latest, chat_known=latest
            )
        return b"", cursor._replace(chat_known=cursor.chat_sent)


def next_batches(match: str, cursors: tuple[StreamCursor, ...]) -> list[Batch]:
    row = read_match(match)
    if row is None:
        return [Batch(gone("removed", match), None)] * len(cursors)
    builder = FrameBuilder(match, row)
    # Read after the match, so that no event goes to a token that was deleted before it.
    valid = valid_callers(cursor.caller for cursor in cursors)
    return [
        Batch(gone("unauthenticated"), None)
        if cursor.caller and cursor.caller.token not in valid
        else builder.batch(cursor._replace(caller=cursor.caller and valid[cursor.caller.token]))
        for cursor in cursors
    ]


_reads: WeakValueDictionary[str, SharedRead[StreamCursor, Batch]] = WeakValueDictionary()


class MatchStream(Stream):
    def __init__(self, match: str, cursor: StreamCursor, is_background: bool = False) -> None:
        super().__init__(match, cursor.caller)
        self._cursor, self._is_background = cursor, is_background
        self._chat_known = 0

    async def write_to(self, connection: SSEConnection) -> None:
        if self.caller and not self._is_background:
            with watchers_of(asyncio.get_running_loop()).register(self.caller.player, self.subject):
                await self._write_batches(connection)
        else:
            await self._write_batches(connection)

    async def _write_batches(self, connection: SSEConnection) -> None:
        reads = _reads.setdefault(self.subject, SharedRead(partial(next_batches, self.subject)))
        while True:
            self.woken.clear()
            known = max(self._chat_known, self._cursor.chat_known)
            frames, cursor = await reads.ask(self._cursor._replace(chat_known=known))
            await connection.write(frames)
            del frames  # An idle stream must not keep its last frames in memory.
            if cursor is None:
                return
            self._cursor, self.caller = cursor, cursor.caller
            if cursor.has_match:
                await self.woken.wait()

    def add_to_poll(self, watched: Watched) -> None:
        watched.matches.add(self.subject)
        watched.removed.update(self._cursor.removed_names)

    def on_notice(self, notice: Notice) -> None:
        if notice.kind == "chat":
            self._on_chat(notice.version)
        elif notice.kind == "details" or notice.version > self._cursor.version:
            self.woken.set()

    def compare(self, poll: VersionPoll) -> None:
        found = poll.versions.get(self.subject), poll.details.get(self.subject, 0)
        shares = frozenset(poll.shares.get(self.subject, ()))
        if found != (self._cursor.version, self._cursor.details) or shares != self._cursor.shares:
            self.woken.set()
        if poll.has_renamed(self._cursor.removed_names):
            self.woken.set()
        self._on_chat(poll.chat.get(self.subject, 0))

    def _on_chat(self, revision: int) -> None:
        if revision > max(self._chat_known, self._cursor.chat_sent):
            self._chat_known = revision
            self.woken.set()
