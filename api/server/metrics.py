"""The metrics for Prometheus."""

import hmac
import os
from collections.abc import Iterator

from django.conf import settings
from django.db import Error
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils import timezone
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, CollectorRegistry, generate_latest
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from api.queue import presence as queue
from events import availability
from games.selectors.schedule import count_failing_steps, oldest_due
from games.workers import outbox


def metrics(request: HttpRequest) -> HttpResponse:
    if not settings.METRICS_TOKEN:
        raise Http404
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not hmac.compare_digest(token.encode(), settings.METRICS_TOKEN.encode()):
        return JsonResponse({"status": "unauthenticated"}, status=401, headers={"WWW-Authenticate": "Bearer"})
    registry = REGISTRY
    if "PROMETHEUS_MULTIPROC_DIR" in os.environ:
        registry = CollectorRegistry()
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    text = generate_latest(registry) + generate_latest(StoreCollector())
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST)


class StoreCollector(Collector):
    """Reads the database at each scrape, so every server reports the same values."""

    def collect(self) -> Iterator[GaugeMetricFamily]:
        try:
            due, failing, backlog = oldest_due(), count_failing_steps(), outbox.backlog()
            queued, is_up = queue.waiting().count(), True
        except Error:
            due, failing, backlog, queued, is_up = None, 0, {}, 0, False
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
        yield GaugeMetricFamily(
            "tabletop_queue_entries", "Players who are waiting for a quick match.", queued
        )
        waiting = GaugeMetricFamily(
            "tabletop_outbox_deliveries",
            "Webhooks, mail and push messages that their receivers have yet to accept.",
            labels=["channel"],
        )
        for channel, count in backlog.items():
            waiting.add_metric([channel], count)
        yield waiting
