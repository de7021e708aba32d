"""Posts turns, endings and other notices to the operator's URL, through the outbox."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import cache
from http import HTTPStatus

import httpx
from celery import shared_task
from django.conf import settings
from django.utils import timezone
from standardwebhooks import Webhook

from events.chain import Entry, Json, timestamp
from games.engine.game import AnyGame
from games.engine.table import AnyTable, awaited_people, waiting_for
from games.models import Delivery
from games.selectors.clocks import Clocks
from games.workers import outbox, posting
from games.workers.outbox import Failure
from games.workers.wakeups import WEBHOOKS

CHANNEL, TASK = "webhook", "games.webhooks.deliver_due"
RECORDED_KINDS = {"your_turn", "match_finished"}
TIMEOUT_SECONDS = 10
GONE = (
    "The webhook receiver answered 410 Gone. This worker sends no more webhooks until it is "
    "restarted. Change or unset TABLETOP_WEBHOOK_URL."
)

# By URL, the time before which this process sends nothing. It is not stored, so a restart clears it.
_paused_until: dict[str, datetime] = {}


def record(game: AnyGame, before: AnyTable | None, after: AnyTable, entries: Sequence[Entry]) -> None:
    """Call it inside the transaction that takes a match from `before` to `after`."""
    # A takeback begins a turn anew, even if the match was already waiting for the same person.
    is_taken_back = any(entry.type == "move_taken_back" for entry in entries)
    for kind, data in _messages(game, None if is_taken_back else before, after):
        if kind in settings.WEBHOOK_KINDS:
            enqueue(kind, after, after.at, data)


def enqueue(kind: str, table: AnyTable, at: datetime, data: Json) -> None:
    common = {"match": table.id, "game": table.game, "version": table.version}
    outbox.enqueue(CHANNEL, {"type": kind, "timestamp": timestamp(at), "data": common | data})


def swept_kinds() -> set[str]:
    """The kinds that the operator wants and that no command records. The sweep for notices finds them."""
    return set(settings.WEBHOOK_KINDS) - RECORDED_KINDS if settings.WEBHOOK_URL else set()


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


@shared_task(name=TASK)
def deliver_due() -> None:
    outbox.deliver_due(WEBHOOKS)


def _is_open() -> bool:
    url, now = settings.WEBHOOK_URL, timezone.now()
    return url is not None and _paused_until.get(url, now) <= now


def _send(delivery: Delivery) -> Failure | None:
    url = str(settings.WEBHOOK_URL)
    failure = _post(delivery, url)
    if failure and failure.is_final:
        _paused_until[url] = datetime.max.replace(tzinfo=UTC)
    elif failure and failure.pause:
        _paused_until[url] = timezone.now() + failure.pause
    return failure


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
            reason = f"HTTP {response.status_code}"
            if response.status_code == HTTPStatus.GONE:
                return Failure(reason, is_final=True, log_message=GONE)
            return Failure(reason, posting.requested_pause(response))
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return Failure(type(error).__name__)


@cache
def _client() -> httpx.Client:
    return posting.new_client(TIMEOUT_SECONDS)


outbox.register(CHANNEL, outbox.Channel(WEBHOOKS, TASK, _send, _is_open, noun="webhook"))
