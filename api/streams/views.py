"""Opening a stream. The view checks who asks and for what, and then leaves the rest to the event loop."""

import asyncio
from collections import Counter
from functools import partial
from typing import NamedTuple

from django.conf import settings
from django.http import HttpResponse
from pydantic import Field

from api.http import metrics, parsing
from api.http.endpoint import Endpoint, Operation, respond, route
from api.http.gateway.asgi import Receive, Send
from api.http.problems import Invalid, Throttled
from api.shapes.queries import Cursor, WithLegalMoves
from api.streams.connection import SSEConnection
from api.streams.hub import Stream, hub_of
from api.streams.match import MatchStream, StreamCursor
from api.streams.player import PlayerStream

EVENT_STREAM = "text/event-stream"
MAX_STREAMS_PER_PLAYER = 20
# For readers without a token, with room for a school behind one address.
MAX_STREAMS_PER_ADDRESS = 200

_open: Counter[str] = Counter()


class StreamQuery(WithLegalMoves):
    after: Cursor | None = Field(
        None, description="Resume after this version. `Last-Event-ID` overrides it. By default, the present."
    )


class Allowance(NamedTuple):
    """How many streams a player, or an address, may hold on this process."""

    holder: str
    most: int

    @property
    def is_spent(self) -> bool:
        return settings.THROTTLE and _open[self.holder] >= self.most


async def _follow(stream: Stream, allowance: Allowance, receive: Receive, send: Send) -> None:
    if allowance.is_spent:
        # Several were let in at the same moment. This one is told why when it reconnects.
        await send({"type": "http.response.body"})
        return
    _open[allowance.holder] += 1
    try:
        with metrics.STREAMS.track_inprogress(), hub_of(asyncio.get_running_loop()).holding(stream):
            await SSEConnection(receive, send).serve(stream.write_to)
    finally:
        _open[allowance.holder] -= 1
        if not _open[allowance.holder]:
            del _open[allowance.holder]


class StreamEndpoint(Endpoint):
    def open(self, stream: Stream) -> HttpResponse:
        allowance = (
            Allowance(self.caller.player, MAX_STREAMS_PER_PLAYER)
            if self.caller
            else Allowance(f"address {self.address}", MAX_STREAMS_PER_ADDRESS)
        )
        if allowance.is_spent:
            raise Throttled(f"You have {allowance.most} streams open. Close one first.", 5)
        # The second header keeps nginx from holding frames back.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        response = HttpResponse(content_type=EVENT_STREAM, headers=headers)
        response.follow = partial(_follow, stream, allowance)  # type: ignore[attr-defined]
        return response


class StreamOfMatch(StreamEndpoint):
    @Operation(
        "stream_match",
        query=StreamQuery,
        media_type=EVENT_STREAM,
        refusals=("throttled",),
        needs_token=False,
        takes_ticket=True,
    )
    def get(self, id: str, query: StreamQuery) -> HttpResponse:
        """Follow a match as server-sent events.

        `event` carries one Event, and `match` the Match after each batch; both have the version as `id`.
        `chat` says to fetch the table talk after a number, and `ping` that the stream is alive. After `end`
        the match is over, and after `gone` you may no longer read it. Resuming at the end of a finished
        match gets 204.
        """
        table = self.scene(id).table
        field, after = self._resumes_after(query)
        if after is not None and after > table.version:
            raise Invalid((field, f"This match has only {table.version} events."))
        if after == table.version and table.status == "finished":
            return respond(None, 204)
        place = StreamCursor(self.caller, table.version if after is None else after, query.legal_moves)
        return self.open(MatchStream(id, place))

    def _resumes_after(self, query: StreamQuery) -> tuple[str, int | None]:
        given = self.request.META.get("HTTP_LAST_EVENT_ID", "").strip()
        if not given:
            return "after", query.after
        try:
            return "Last-Event-ID", parsing.validated(StreamQuery, {"after": given}).after
        except Invalid:
            raise Invalid(("Last-Event-ID", "Use the `id` of a frame, which is a version.")) from None


class StreamOfPlayer(StreamEndpoint):
    @Operation("stream_me", media_type=EVENT_STREAM, refusals=("throttled",), takes_ticket=True)
    def get(self) -> HttpResponse:
        """Follow my matches as server-sent events.

        First comes a `summary` of each unfinished match, then `synced`, then a `summary` for each change.
        `gone` names a match that is no longer mine or, with no match, says that the token was deleted.
        `ping` says that the stream is alive.
        """
        return self.open(PlayerStream(self.me))


routes = [route("matches/<id:id>/stream", StreamOfMatch), route("players/me/stream", StreamOfPlayer)]
