"""The browser client's one page. Its scripts read and change matches only through the public API."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

PAGE = Path(__file__).with_name("index.html")
POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # With no policy allowed, the browser refuses to parse any string as markup.
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    ]
)


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return HttpResponse(
        PAGE.read_bytes(), headers={"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"}
    )
