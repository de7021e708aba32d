"""Posts turns and endings to the operator's URL, each at least once.

A delivery is a row that commits with its move and says when it is due. Celery only wakes a worker.
"""

import logging
import random
import ssl
import time
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import cache
from http import HTTPStatus
from typing import NamedTuple

import httpx
from celery import shared_task
from django.conf import settings
from django.db import transaction
from django.db.models import Min
from django.utils import timezone
from standardwebhooks import Webhook

from events.bus import sender
from events.chain import Json, canonical, timestamp
from games.engine.game import AnyGame
from games.engine.table import AnyTable, awaited_people, waiting_for
from games.models import Delivery
from games.selectors.clocks import Clocks
from games.workers.wakeups import WEBHOOKS

logger = logging.getLogger("games.webhooks")

TIMEOUT_SECONDS = 10
# If a worker dies during an attempt, another takes over after this long.
LEASE = timedelta(seconds=60)
RETRY_DELAYS = [timedelta(seconds=s) for s in (2, 10, 60, 300, 1800, 7200, 6 * 3600, 12 * 3600, 24 * 3600)]
# A delay grows at random by up to this fraction. It never shrinks, so no retry comes before Retry-After.
MAX_JITTER = 0.2
MAX_RETRY_AFTER_SECONDS = 3600
# Standard Webhooks asks a sender to slow down after these, even without Retry-After.
OVERLOAD_STATUSES = (HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.BAD_GATEWAY, HTTPStatus.GATEWAY_TIMEOUT)
OVERLOAD_PAUSE = timedelta(seconds=2)
# A delivery that no worker has tried for this long is dropped.
MAX_AGE = timedelta(days=7)
# A task returns after this long, so that its worker can stop.
MAX_TASK_SECONDS = 2
WAKE_UP_EXPIRES_SECONDS = 30

# By URL, the time before which this process sends nothing. It is not stored, so a restart clears it.
_paused_until: dict[str, datetime] = {}


class Failure(NamedTuple):
    # For the log. It contains neither the URL nor the response body.
    reason: str
    # The pause that the receiver asked for.
    pause: timedelta = timedelta(0)
    is_gone: bool = False


def record(game: AnyGame, before: AnyTable | None, after: AnyTable) -> None:
    """Call it inside the transaction that takes a match from `before` to `after`."""
    now = timezone.now()
    common = {"match": after.id, "game": after.game, "version": after.version}
    bodies = [
        canonical({"type": name, "timestamp": timestamp(after.at), "data": common | data}).decode()
        for name, data in _messages(game, before, after)
    ]
    if bodies:
        Delivery.objects.bulk_create(Delivery(body=body, due_at=now) for body in bodies)
        transaction.on_commit(_wake)


def _messages(game: AnyGame, before: AnyTable | None, after: AnyTable) -> Iterator[tuple[str, Json]]:
    awaited_before = awaited_people(game, before) if before else []
    clocks = Clocks(after.asked_at)
    for number in waiting_for(game, after):
        seat = after.seats[number]
        if seat.has_person and seat.player not in awaited_before:
            deadline_at = clocks.deadline(game, after)
            turn: Json = {"seat": number, "player": seat.player}
            yield "your_turn", turn | {"deadline": timestamp(deadline_at) if deadline_at else None}
    if after.outcome and not (before and before.outcome):
        yield "match_finished", {"players": [seat.player for seat in after.seats], "outcome": after.outcome}


def sweep() -> None:
    """Wake a worker if anything is due, and drop the deliveries that are too old."""
    now = timezone.now()
    oldest = Delivery.objects.aggregate(at=Min("due_at"))["at"]
    if oldest and oldest < now - MAX_AGE:
        dropped, _ = Delivery.objects.filter(due_at__lt=now - MAX_AGE).delete()
        logger.error("Webhooks that no worker tried were dropped.", extra={"deliveries": dropped})
    elif oldest and oldest <= now and settings.WEBHOOK_URL:
        _wake()


def _wake() -> None:
    sender.send(lambda: deliver_due.apply_async(queue=WEBHOOKS, expires=WAKE_UP_EXPIRES_SECONDS))


@shared_task(name="games.webhooks.deliver_due")
def deliver_due() -> None:
    ends_at = time.monotonic() + MAX_TASK_SECONDS
    while (url := _url_to_send_to()) and time.monotonic() < ends_at and (delivery := _claim()):
        _attempt(delivery, url)


def _url_to_send_to() -> str | None:
    """None while webhooks are off or paused."""
    url, now = settings.WEBHOOK_URL, timezone.now()
    return url if url and _paused_until.get(url, now) <= now else None


def _claim() -> Delivery | None:
    """Lease the oldest due delivery. The conditional update lets only one worker claim it."""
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
    if failure is None:
        row.delete()
        return
    now = timezone.now()
    if failure.pause:
        _paused_until[url] = now + failure.pause
    extra = {"delivery": str(delivery.id), "attempts": delivery.attempts, "failure": failure.reason}
    if failure.is_gone:
        _paused_until[url] = datetime.max.replace(tzinfo=UTC)
        row.delete()
        logger.error(
            "The webhook receiver answered 410 Gone. This worker sends no more webhooks until it is "
            "restarted. Change or unset TABLETOP_WEBHOOK_URL.",
            extra=extra,
        )
    elif delivery.attempts <= len(RETRY_DELAYS):
        delay = max(RETRY_DELAYS[delivery.attempts - 1], failure.pause)
        row.update(due_at=now + delay * random.uniform(1, 1 + MAX_JITTER))
        pause = {"pause_seconds": round(failure.pause.total_seconds())}
        logger.warning("A webhook was not accepted, and will be sent again.", extra=extra | pause)
    else:
        row.delete()
        logger.error("A webhook was never accepted, and is given up.", extra=extra)


def _post(delivery: Delivery, url: str) -> Failure | None:
    now, name = timezone.now(), str(delivery.id)
    headers = {
        "content-type": "application/json",
        "webhook-id": name,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(str(settings.WEBHOOK_SECRET)).sign(name, now, delivery.body),
    }
    try:
        # Streamed, so that an endless response is never read.
        with _client().stream("POST", url, content=delivery.body, headers=headers) as response:
            if response.is_success:
                return None
            status = response.status_code
            return Failure(f"HTTP {status}", _requested_pause(response), is_gone=status == HTTPStatus.GONE)
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return Failure(type(error).__name__)


def _requested_pause(response: httpx.Response) -> timedelta:
    seconds = _retry_after_seconds(response.headers.get("retry-after", ""))
    if seconds > 0:
        return timedelta(seconds=min(seconds, MAX_RETRY_AFTER_SECONDS))
    return OVERLOAD_PAUSE if response.status_code in OVERLOAD_STATUSES else timedelta(0)


def _retry_after_seconds(value: str) -> float:
    """Reads whole seconds or an HTTP date. Anything else counts as 0."""
    if value.isascii() and value.isdigit():
        return float(value)
    try:
        date = parsedate_to_datetime(value)
    except (ValueError, OverflowError):
        return 0
    # One of HTTP's three date forms names no zone, and means UTC.
    return (date.replace(tzinfo=date.tzinfo or UTC) - timezone.now()).total_seconds()


@cache
def _client() -> httpx.Client:
    return httpx.Client(
        headers={"user-agent": "rainbow-tabletop"},
        timeout=TIMEOUT_SECONDS,
        follow_redirects=False,
        trust_env=False,
        verify=ssl.create_default_context(),
    )
