"""Serves the browser boards of installed games, each from its `Game.browser_board` folder."""

from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import conditional_page, require_safe

from games import catalog

# Only these are served, so a folder that also holds Python code does not publish it.
CONTENT_TYPES = {
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".jpg": "image/jpeg",
    ".jpeg": "image/jpeg",
    ".gif": "image/gif",
    ".webp": "image/webp",
}
# An SVG file that is opened as a page must not run scripts, which could read the player's token.
FILE_POLICY = "default-src 'none'; style-src 'unsafe-inline'; sandbox"


@require_safe
@cache_control(no_cache=True)
def entry_files(request: HttpRequest, game: str, rules: int) -> HttpResponse:
    """The addresses of a board's script and stylesheet. Each is null if the game has none."""
    files = _files(game, rules)
    names = {"script": "board.js", "stylesheet": "board.css"}
    return JsonResponse({key: request.path + name if name in files else None for key, name in names.items()})


@require_safe
@cache_control(no_cache=True)
@conditional_page
def file(request: HttpRequest, game: str, rules: int, name: str) -> HttpResponse:
    found = _files(game, rules).get(name)
    if found is None:
        raise Http404
    return HttpResponse(
        found.read_bytes(),
        CONTENT_TYPES[found.suffix.lower()],
        headers={"Content-Security-Policy": FILE_POLICY},
    )


def _files(id: str, rules: int) -> dict[str, Path]:
    """By relative path. A request's path is only looked up here, so it can't reach outside the folder."""
    game = catalog.find(id, rules)
    if game is None:
        raise Http404
    if (folder := game.browser_board) is None:
        return {}
    return {
        path.relative_to(folder).as_posix(): path
        for path in folder.rglob("*")
        if path.suffix.lower() in CONTENT_TYPES and path.is_file()
    }
