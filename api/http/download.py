"""The response for a long file, which `api.http.gateway.downloads` sends a chunk at a time."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial

from django.conf import settings
from django.http import StreamingHttpResponse

from api.http.problems import Throttled
from games.engine.shapes import Refusal

MAX_PER_CALLER = 3

_open: Counter[str] = Counter()


class Download(StreamingHttpResponse):
    """`last_line` says in the file's own format why it is incomplete. `owner` is a player or an address."""

    def __init__(
        self, chunks: Iterator[bytes], last_line: Callable[[Refusal], bytes], owner: str, content_type: str
    ) -> None:
        if settings.THROTTLE and _open[owner] >= MAX_PER_CALLER:
            raise Throttled(
                f"You have {MAX_PER_CALLER} downloads in progress. Wait for one to end.",
                5,
                max=MAX_PER_CALLER,
            )
        # The second header stops nginx from buffering the file.
        headers = {"Cache-Control": "no-store, no-transform", "X-Accel-Buffering": "no"}
        # Django closes a generator when the request ends, which is before the download begins.
        super().__init__(iter(partial(next, chunks, None), None), content_type, headers=headers)
        self.chunks, self.last_line, self.owner = chunks, last_line, owner

    @contextmanager
    def counted(self) -> Iterator[None]:
        """Use it on the event loop only."""
        _open[self.owner] += 1
        try:
            yield
        finally:
            _open[self.owner] -= 1
            if not _open[self.owner]:
                del _open[self.owner]
