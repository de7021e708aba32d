"""What load balancers and Prometheus ask."""

import hmac
import os
from collections.abc import Iterator

from django.conf import settings
from django.db import Error, connection
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from events import availability
from games.selectors.schedule import count_failing_steps, oldest_due


def healthz(request: HttpRequest) -> HttpResponse:
    """The process answers. It asks nothing else, so an outage elsewhere doesn't get it restarted."""
    return JsonResponse({"status": "ok"})


def readyz(request: HttpRequest) -> HttpResponse:
    """The store can be read and written. Moves succeed without Redis, so it isn't asked."""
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


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(token.encode(), settings.METRICS_TOKEN.encode()):
        return JsonResponse({"status": "unauthenticated"}, status=401, headers={"WWW-Authenticate": "Bearer"})
    counted = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        counted = CollectorRegistry()
        MultiProcessCollector(counted)  # type: ignore[no-untyped-call]
    return HttpResponse(generate_latest(counted) + generate_latest(Store()), content_type=CONTENT_TYPE_LATEST)


class Store(Collector):
    """Read from the database at each scrape, so every server reports the same."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            due, failing, is_up = oldest_due(), count_failing_steps(), True
        except Error:
            due, failing, is_up = None, 0, False
        yield GaugeMetricFamily("tabletop_database_up", "Whether the database answers.", is_up)
        yield GaugeMetricFamily(
            "tabletop_database_writable",
            "Whether the store can be written.",
            is_up and availability.is_writable(),
        )
        if not is_up:
            return
        yield GaugeMetricFamily(
            "tabletop_failing_steps",
            "Matches whose next bot move, automaton step or timeout has failed.",
            failing,
        )
        yield GaugeMetricFamily(
            "tabletop_oldest_due_seconds",
            "How long the most overdue bot move, automaton step or timeout has waited.",
            max(0, (timezone.now() - due).total_seconds()) if due else 0,
        )
