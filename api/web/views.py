"""The browser client's pages. Their scripts read and change matches only through the public API."""

from pathlib import Path

from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from api.web.static_files import with_hashed_paths

PAGE = Path(__file__).with_name("index.html")
VERIFY_PAGE = PAGE.with_name("verify.html")
SERVICE_WORKER, MANIFEST = PAGE.with_name("service-worker.js"), PAGE.with_name("manifest.json")
POLICY = "; ".join(
    [
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "worker-src 'self'",
        "manifest-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        # The one policy, in account/worker.js, makes only the service worker's URL. So the browser refuses
        # to parse any string as markup.
        "require-trusted-types-for 'script'",
        "trusted-types service-worker",
    ]
)
PAGE_HEADERS = {"Content-Security-Policy": POLICY, "Cache-Control": "no-cache"}


@require_safe
def index(request: HttpRequest) -> HttpResponse:
    return HttpResponse(with_hashed_paths(PAGE.read_bytes()), headers=PAGE_HEADERS)


@require_safe
def verify(request: HttpRequest) -> HttpResponse:
    return HttpResponse(with_hashed_paths(VERIFY_PAGE.read_bytes()), headers=PAGE_HEADERS)


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """It is not under /static/, because a service worker's scope is the folder that it comes from."""
    policy = "default-src 'none'; img-src 'self'; connect-src 'self'"
    headers = {"Content-Security-Policy": policy, "Cache-Control": "no-cache"}
    return HttpResponse(SERVICE_WORKER.read_bytes(), "text/javascript; charset=utf-8", headers=headers)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    """iOS pushes only to a site that has been installed, which needs this."""
    return HttpResponse(
        MANIFEST.read_bytes(), "application/manifest+json", headers={"Cache-Control": "no-cache"}
    )
