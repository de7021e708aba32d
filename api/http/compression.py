"""Compresses answers with gzip, for clients that ask."""

import re
import struct
import zlib
from collections.abc import Callable
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils.cache import patch_vary_headers
from django.utils.http import parse_etags

# The size of a compressed answer can reveal a secret in it (BREACH). So only these operations are compressed,
# and none that answers with a token, a ticket, a sign-in code or a challenge may be added.
COMPRESSED_OPERATIONS = frozenset(
    {
        *("list_games", "get_game", "list_matches", "get_match", "update_match", "get_invite"),
        *("create_match", "join_match", "join_by_code", "add_bot", "remove_seat", "start_match"),
        *("resign", "hand_over", "claim", "redact", "rematch", "fork"),
        *("make_move", "list_legal_moves", "list_events", "list_messages", "list_stacks", "get_stack"),
        *("export_match", "export_transcript", "export_match_csv", "export_book", "export_html_book"),
        *("audit_match", "get_match_dice", "get_player_dice"),
        *("list_rating_changes", "get_leaderboard"),
    }
)
# A smaller answer fits in the first few packets, so compressing it would cost time and save none.
MIN_BYTES = 4096
# Higher levels take twice as long, and save about a tenth more.
LEVEL = 3

_GZIP = re.compile(r"(?:^|,)\s*gzip\s*(?:;\s*q=(?!0(?:\.0*)?\s*(?:,|$))[\d.]+\s*)?(?:,|$)", re.IGNORECASE)


def accepts_gzip(request: HttpRequest) -> bool:
    return bool(_GZIP.search(request.META.get("HTTP_ACCEPT_ENCODING", "")))


def gzipped(body: bytes, level: int = LEVEL) -> bytes:
    return zlib.compress(body, level, wbits=16 + zlib.MAX_WBITS)


def compress(request: HttpRequest, response: HttpResponseBase) -> None:
    if response.status_code == 304:
        mark_as_unchanged(response, request.META.get("HTTP_IF_NONE_MATCH", ""))
    elif isinstance(response, HttpResponse) and len(body := response.content) >= MIN_BYTES:
        patch_vary_headers(response, ["Accept-Encoding"])
        if accepts_gzip(request):
            response.content = gzipped(body)
            mark_as_gzipped(response, len(response.content))


def mark_as_gzipped(response: HttpResponseBase, length: int) -> None:
    response["Content-Encoding"], response["Content-Length"] = "gzip", length
    # A strong ETag would promise the same bytes as the plain answer.
    if response.get("ETag", "").startswith('"'):
        response["ETag"] = "W/" + response["ETag"]


def mark_as_unchanged(response: HttpResponseBase, if_none_match: str) -> None:
    """A 304 repeats the ETag of the answer that the client holds, which is weak if that was compressed."""
    patch_vary_headers(response, ["Accept-Encoding"])
    if (weak := f"W/{response.get('ETag')}") in parse_etags(if_none_match):
        response["ETag"] = weak


def compressed(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a plain Django view whose answer is the same for everyone."""

    @wraps(view)
    def compressing(request: HttpRequest, **arguments: Any) -> HttpResponseBase:
        response = view(request, **arguments)
        compress(request, response)
        return response

    return compressing


def deflated(chunk: bytes) -> bytes:
    """Deflate blocks that refer to no earlier chunk, and that a reader can decode as soon as they arrive."""
    compressor = zlib.compressobj(LEVEL, wbits=-zlib.MAX_WBITS)
    return compressor.compress(chunk) + compressor.flush(zlib.Z_SYNC_FLUSH)


class GzipEnvelope:
    """Joins `deflated` chunks into one gzip body. A compressor would hold 256 KB for each idle stream."""

    HEADER = b"\x1f\x8b\x08\x00\x00\x00\x00\x00\x00\xff"
    LAST_BLOCK = b"\x03\x00"

    def __init__(self) -> None:
        self._unsent_header, self._checksum, self._length = self.HEADER, 0, 0

    def add(self, chunk: bytes, blocks: bytes) -> bytes:
        """The bytes to send for a chunk. `blocks` is its `deflated` form."""
        self._checksum, self._length = zlib.crc32(chunk, self._checksum), self._length + len(chunk)
        header, self._unsent_header = self._unsent_header, b""
        return header + blocks

    def end(self) -> bytes:
        return self.add(b"", self.LAST_BLOCK) + struct.pack("<II", self._checksum, self._length % 2**32)
