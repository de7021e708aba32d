"""The probes for load balancers."""

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse, JsonResponse

from events import availability


def healthz(request: HttpRequest) -> HttpResponse:
    """Liveness. It checks no other service, so that an outage elsewhere does not cause a restart."""
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    """Readiness: the store can be read and written. Redis is not checked, since moves work without it."""
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return _not_ready("The database does not answer.")
    if not availability.is_writable():
        return _not_ready("The store can't be written.")
    return JsonResponse({"status": "ok"})


def _not_ready(detail: str) -> HttpResponse:
    return JsonResponse({"status": "unavailable", "detail": detail}, status=503, headers={"Retry-After": "1"})
