"""Opens a stream. The view checks the request, and the event loop does the rest."""

import asyncio
from collections import Counter
from functools import partial
from typing import Any, NamedTuple

from django.conf import settings
from django.http import HttpResponse

from api.accounts.authentication import TicketAuthentication
from api.http import metrics, parsing
from api.http.compression import accepts_gzip
from api.http.endpoint import Endpoint
from api.http.gateway.asgi import Receive, Send
from api.http.operation import Operation, respond
from api.http.problems import Invalid, Throttled
from api.matches.endpoint import MatchEndpoint
from api.streams.connection import SSEConnection
from api.streams.hub import Stream, hub_of
from api.streams.match import MatchStream, StreamCursor
from api.streams.player import PlayerStream
from api.streams.schemas import MATCH_FRAMES, PLAYER_FRAMES, StreamQuery
from games.engine.faults import Fault

EVENT_STREAM = "text/event-stream"
MAX_STREAMS_PER_PLAYER = 20
# For readers without a token, or with a share's. A whole school may share one address.
MAX_STREAMS_PER_ADDRESS = 200

_open: Counter[str] = Counter()


class Quota(NamedTuple):
    """How many streams a player, or an address, may have open on this process."""

    owner: str
    limit: int

    @property
    def is_reached(self) -> bool:
        return settings.THROTTLE and _open[self.owner] >= self.limit


async def _follow(stream: Stream, quota: Quota, is_gzipped: bool, receive: Receive, send: Send) -> None:
    if quota.is_reached:
        # Several passed the view's check at once. This one gets its 429 when it reconnects.
        await send({"type": "http.response.body"})
        return
    _open[quota.owner] += 1
    try:
        with metrics.STREAMS.track_inprogress(), hub_of(asyncio.get_running_loop()).register(stream):
            await SSEConnection(receive, send, is_gzipped).serve(stream.write_to)
    finally:
        _open[quota.owner] -= 1
        if not _open[quota.owner]:
            del _open[quota.owner]


class StreamEndpoint(Endpoint):
    tag = "streams"

    def get_authenticators(self) -> list[Any]:
        return [*super().get_authenticators(), TicketAuthentication()]

    def open(self, stream: Stream, is_gzipped: bool = False) -> HttpResponse:
        quota = (
            Quota(self.caller.player, MAX_STREAMS_PER_PLAYER)
            if self.caller
            else Quota(f"address {self.address}", MAX_STREAMS_PER_ADDRESS)
        )
        if quota.is_reached:
            raise Throttled(f"You have {quota.limit} streams open. Close one first.", 5, max=quota.limit)
        # The second header stops nginx from buffering frames.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        if is_gzipped:
            headers |= {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
        response = HttpResponse(content_type=EVENT_STREAM, headers=headers)
        response.follow = partial(_follow, stream, quota, is_gzipped)  # type: ignore[attr-defined]
        return response


class MatchStreamView(StreamEndpoint, MatchEndpoint):
    @Operation(
        "stream_match",
        media_type=EVENT_STREAM,
        refusals=("throttled",),
        needs_token=False,
        frames=MATCH_FRAMES,
        request_headers={"Last-Event-ID": "Resume after this version. `EventSource` sends it by itself."},
        empty_responses={204: "The match is over, and you have all of its events."},
    )
    def get(self, id: str, query: StreamQuery) -> HttpResponse:
        """Follow a match as server-sent events.

        `event` carries one Event, and `match` the Match after each batch; both have the version as `id`.
        `chat` says to fetch the messages after a number, and `ping` that the stream is alive. After `end`
        the match is over, and after `gone` you may no longer read it. Resuming at the end of a finished
        match gets 204. While it is open you get no notices of this match, unless you set `background`.
        With `patches`, each `match` frame after a connection's first is a `patch` to the one before.
        """
        table = self.presenter().table
        field, after = self._resumes_after(query)
        if after is not None and after > table.version:
            detail = f"This match has only {table.version} events."
            raise Invalid(Fault(field, detail, "too_big", {"max": table.version}))
        if after == table.version and table.status == "finished":
            return respond(None, 204)
        version = table.version if after is None else after
        cursor = StreamCursor(
            self.caller, version, query.legal_moves, wants_reasons=query.reasons, wants_patches=query.patches
        )
        if self.shared:
            cursor = cursor._replace(share=self.shared.share)
        # A stream of whole matches is left plain: compressing each for each reader would cost too much.
        is_gzipped = query.patches and accepts_gzip(self.http_request)
        return self.open(MatchStream(id, cursor, query.background), is_gzipped)

    def _resumes_after(self, query: StreamQuery) -> tuple[str, int | None]:
        if not (given := self.header("Last-Event-ID")):
            return "after", query.after
        try:
            return "Last-Event-ID", parsing.validated(StreamQuery, {"after": given}).after
        except Invalid:
            raise Invalid(("Last-Event-ID", "Use the `id` of a frame, which is a version.")) from None


class PlayerStreamView(StreamEndpoint):
    @Operation("stream_me", media_type=EVENT_STREAM, refusals=("throttled",), frames=PLAYER_FRAMES)
    def get(self) -> HttpResponse:
        """Follow my matches as server-sent events.

        First comes a `summary` of each unfinished match, then `synced`, then a `summary` for each change.
        `gone` names a match that is no longer mine or, with no match, says that the token was deleted.
        `ping` says that the stream is alive.
        """
        return self.open(PlayerStream(self.me))
