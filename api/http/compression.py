"""Compresses answers with gzip, for clients that ask."""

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
# RFC 9110 allows at most three decimals.
ZERO_WEIGHTS = {"q=0", "q=0.", "q=0.0", "q=0.00", "q=0.000"}


def accepts_gzip(request: HttpRequest) -> bool:
    """Django's and WhiteNoise's own checks ignore `gzip;q=0`, which refuses it."""
    for coding in request.META.get("HTTP_ACCEPT_ENCODING", "").lower().split(","):
        name, _, weight = coding.partition(";")
        if name.strip() == "gzip":
            return weight.strip() not in ZERO_WEIGHTS
    return False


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
