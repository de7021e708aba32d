"""Tells the operator's URL whose turn it is and which match has ended, at least once.

A delivery is a row that commits with its move and says when it is due. Celery only wakes a worker.
"""

import logging
import ssl
import time
from collections.abc import Iterator
from datetime import timedelta
from functools import cache

import httpx
from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from standardwebhooks import Webhook

from events import courier
from events.chain import Json, canonical, timestamp
from games.engine.game import AnyGame
from games.engine.table import AnyTable, awaited_people, deadline, waiting_for
from games.models import Delivery
from games.wakeups import WEBHOOKS

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 10
# If a worker dies in mid-attempt, another takes over after this long.
LEASE = timedelta(seconds=60)
PAUSES = [timedelta(seconds=s) for s in (2, 10, 60, 300, 1800, 2 * 3600, 6 * 3600, 12 * 3600, 24 * 3600)]
# Only a delivery that no worker has tried for so long is still there.
KEPT = timedelta(days=7)
# A task hands its thread back after this long, so that its worker can stop.
SHIFT_SECONDS = 2
WAKE_UP_EXPIRES_SECONDS = 30


def record(game: AnyGame, before: AnyTable | None, after: AnyTable) -> None:
    """Call it inside the transaction that takes a match from `before` to `after`."""
    now = timezone.now()
    about = {"match": after.id, "game": after.game, "version": after.version}
    bodies = [
        canonical({"type": name, "timestamp": timestamp(after.at), "data": about | data}).decode()
        for name, data in _news(game, before, after)
    ]
    if bodies:
        Delivery.objects.bulk_create(Delivery(body=body, due_at=now) for body in bodies)
        transaction.on_commit(_wake)


def _news(game: AnyGame, before: AnyTable | None, after: AnyTable) -> Iterator[tuple[str, Json]]:
    already = awaited_people(game, before) if before else []
    runs_out = deadline(game, after)
    for number in waiting_for(game, after):
        seat = after.seats[number]
        if seat.has_person and seat.player not in already:
            turn: Json = {"seat": number, "player": seat.player}
            yield "your_turn", turn | {"deadline": timestamp(runs_out) if runs_out else None}
    if after.outcome and not (before and before.outcome):
        yield "match_finished", {"players": [seat.player for seat in after.seats], "outcome": after.outcome}


def sweep() -> None:
    """Wake a worker if anything is due, and forget what is too old to be news."""
    now = timezone.now()
    oldest = Delivery.objects.aggregate(at=Min("due_at"))["at"]
    if oldest and oldest < now - KEPT:
        dropped, _ = Delivery.objects.filter(due_at__lt=now - KEPT).delete()
        logger.error("Webhooks that no worker took up were dropped.", extra={"deliveries": dropped})
    elif oldest and oldest <= now and settings.WEBHOOK_URL:
        _wake()


def _wake() -> None:
    courier.send(lambda: deliver_due.apply_async(queue=WEBHOOKS, expires=WAKE_UP_EXPIRES_SECONDS))


@shared_task
def deliver_due() -> None:
    shift_ends = time.monotonic() + SHIFT_SECONDS
    while settings.WEBHOOK_URL and time.monotonic() < shift_ends and (delivery := _claim()):
        _attempt(delivery, settings.WEBHOOK_URL)


def _claim() -> Delivery | None:
    """Take the delivery that has waited longest. Of several workers that race for it, one gets it."""
    while delivery := Delivery.objects.filter(due_at__lte=timezone.now()).order_by("due_at").first():
        unclaimed = Delivery.objects.filter(
            id=delivery.id, attempts=delivery.attempts, due_at=delivery.due_at
        )
        delivery.attempts += 1
        if unclaimed.update(attempts=delivery.attempts, due_at=timezone.now() + LEASE):
            return delivery
    return None


def _attempt(delivery: Delivery, url: str) -> None:
    failure = _post(delivery, url)
    row = Delivery.objects.filter(id=delivery.id)
    facts = {"delivery": str(delivery.id), "attempts": delivery.attempts, "failure": failure}
    if failure is None:
        row.delete()
    elif delivery.attempts <= len(PAUSES):
        row.update(due_at=timezone.now() + PAUSES[delivery.attempts - 1])
        logger.warning("A webhook was not accepted, and will be sent again.", extra=facts)
    else:
        row.delete()
        logger.error("A webhook was never accepted, and is given up.", extra=facts)


def _post(delivery: Delivery, url: str) -> str | None:
    """Returns what went wrong, in words that quote neither the URL nor the answer."""
    now, name = timezone.now(), str(delivery.id)
    headers = {
        "content-type": "application/json",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(str(settings.WEBHOOK_SECRET)).sign(name, now, delivery.body),
    }
    try:
        # Streamed, so that an endless answer is never read.
        with _client().stream("POST", url, content=delivery.body, headers=headers) as answer:
            return None if answer.is_success else f"HTTP {answer.status_code}"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return type(error).__name__


@cache
def _client() -> httpx.Client:
    return httpx.Client(
        headers={"user-agent": "rainbow-tabletop"},
        timeout=PATIENCE_SECONDS,
        follow_redirects=False,
        trust_env=False,
        verify=ssl.create_default_context(),
    )
