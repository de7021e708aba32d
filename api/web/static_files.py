"""Serves static files compressed, and the client's also under a path that browsers may cache for a year.

One hash covers all of the client's files. Its modules import each other by relative paths, so each gets the
hash from the page that loaded the first, and no build step is needed.
"""

import re
from copy import copy
from functools import cache, lru_cache
from hashlib import sha256
from pathlib import Path

from django.conf import settings
from django.contrib.staticfiles.finders import FileSystemFinder
from django.http import HttpRequest, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import patch_vary_headers
from whitenoise.middleware import WhiteNoiseMiddleware

from api.http.compression import accepts_gzip, gzipped, mark_as_gzipped, mark_as_unchanged

HASHED_PATH = re.compile(r"/static/@(?P<hash>\w+)/(?P<name>(?:web|kit)/.+)")
COMPRESSIBLE = re.compile(r"text/|application/(json|javascript)|image/svg")
IMMUTABLE = "max-age=31536000, public, immutable"


def with_hashed_paths(page: bytes) -> bytes:
    return page.replace(b'"/static/', b'"/static/@%b/' % client_hash().encode())


def client_hash() -> str:
    """`runserver` serves the files as they are at each request."""
    return _hash_files() if getattr(settings, "WHITENOISE_AUTOREFRESH", False) else _hash_files_once()


def _hash_files() -> str:
    digest = sha256()
    for name, path in sorted((name, storage.path(name)) for name, storage in FileSystemFinder().list([])):
        digest.update(name.encode() + sha256(Path(path).read_bytes()).digest())
    return digest.hexdigest()[:12]


_hash_files_once = cache(_hash_files)


@lru_cache(512)
def _gzipped_once(content: bytes) -> bytes:
    return gzipped(content, level=6)


class StaticFilesMiddleware(WhiteNoiseMiddleware):  # type: ignore[misc]
    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if hashed := HASHED_PATH.fullmatch(request.path_info):
            request.path_info = f"/static/{hashed['name']}"
        response: HttpResponseBase = super().__call__(request)
        # During an upgrade a page may name another release's hash. These files must not be kept under it.
        if hashed and response.status_code in (200, 304) and hashed["hash"] == client_hash():
            response["Cache-Control"] = IMMUTABLE
        return response

    def serve(self, static_file: object, request: HttpRequest) -> HttpResponseBase:
        # WhiteNoise compares ETags exactly, and a compressed file's is weak.
        if etag := request.META.get("HTTP_IF_NONE_MATCH", ""):
            request.META["HTTP_IF_NONE_MATCH"] = etag.removeprefix("W/")
        if request.method == "HEAD":
            # Only the body gives the compressed length. The server leaves it out of the answer.
            request = copy(request)
            request.method = "GET"
        response: StreamingHttpResponse = super().serve(static_file, request)
        patch_vary_headers(response, ["Accept-Encoding"])
        if response.status_code == 304:
            mark_as_unchanged(response, etag)
        is_whole_file = request.method == "GET" and response.status_code == 200
        if is_whole_file and accepts_gzip(request) and COMPRESSIBLE.match(response["Content-Type"]):
            body = _gzipped_once(response.getvalue())
            response.streaming_content = [body]
            mark_as_gzipped(response, len(body))
        return response
