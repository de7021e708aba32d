"""Encrypts one message (RFC 8291) and hands it to a push service (RFC 8030)."""

import math
import threading
from concurrent.futures import Future
from datetime import datetime, timedelta
from functools import cache
from hashlib import sha256
from http import HTTPStatus

import http_ece
import httpx
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone
from django.utils.http import urlsafe_base64_decode

from api.models.push import PushSubscription
from api.notices.push import endpoints, vapid
from events.chain import Json, canonical
from games.workers import posting
from games.workers.outbox import Failure

# For a whole request, from the name lookup to the last byte.
TIMEOUT_SECONDS = 5
# A host that hangs then costs the worker one timeout in this time, and not one for each message.
TIMEOUT_PAUSE = timedelta(seconds=60)
UNREACHABLE_PAUSE = timedelta(seconds=10)
MAX_RESPONSE_BYTES = 4096
MAX_TTL_SECONDS = 28 * 24 * 3600
# A sleeping phone gets only `high` at once.
URGENT_KINDS = ("your_turn", "clock_low", "request")

GONE_STATUSES = (HTTPStatus.NOT_FOUND, HTTPStatus.GONE)
# Microsoft answers 406 to a sender that is too fast.
RETRY_STATUSES = (HTTPStatus.REQUEST_TIMEOUT, HTTPStatus.TOO_MANY_REQUESTS, HTTPStatus.NOT_ACCEPTABLE)


def push(subscription: PushSubscription, payload: Json, expires_at: datetime) -> Failure | None:
    try:
        url = endpoints.checked(subscription.endpoint)
    except ValueError:
        return Failure("The host is no longer in TABLETOP_PUSH_HOSTS", is_final=True)
    headers = _headers(subscription, url, payload, expires_at)
    try:
        response = _post_in_time(url, headers, _encrypted(subscription, payload))
    except (TimeoutError, httpx.TimeoutException):
        return Failure("Timeout", TIMEOUT_PAUSE)
    except httpx.ConnectError as error:
        return Failure(type(error).__name__, UNREACHABLE_PAUSE)
    except httpx.HTTPError as error:
        return Failure(type(error).__name__)
    status = response.status_code
    if status in GONE_STATUSES:
        PushSubscription.objects.filter(id=subscription.id).delete()
    elif not response.is_success:
        may_pass = response.is_server_error or status in RETRY_STATUSES
        return Failure(f"HTTP {status}", posting.requested_pause(response), is_final=not may_pass)
    return None


def _headers(
    subscription: PushSubscription, url: httpx.URL, payload: Json, expires_at: datetime
) -> dict[str, str]:
    seconds_left = math.ceil((expires_at - timezone.now()).total_seconds())
    return {
        "Authorization": vapid.authorization(endpoints.origin(url), subscription.site_host),
        "Content-Encoding": "aes128gcm",
        "Content-Type": "application/octet-stream",
        "TTL": str(min(max(seconds_left, 0), MAX_TTL_SECONDS)),
        "Urgency": "high" if payload["kind"] in URGENT_KINDS else "normal",
        # The push service can read it. With the id in it, it does not show who shares a match.
        "Topic": sha256(f"{subscription.id} {payload['tag']}".encode()).hexdigest()[:32],
    }


def _encrypted(subscription: PushSubscription, payload: Json) -> bytes:
    content: bytes = http_ece.encrypt(
        canonical(payload),
        private_key=ec.generate_private_key(ec.SECP256R1()),
        dh=urlsafe_base64_decode(subscription.p256dh),
        auth_secret=urlsafe_base64_decode(subscription.auth),
    )
    return content


def _post_in_time(url: httpx.URL, headers: dict[str, str], content: bytes) -> httpx.Response:
    """It uses a thread, because httpx limits neither a name lookup nor a response that trickles in."""
    result: Future[httpx.Response] = Future()

    def post() -> None:
        try:
            result.set_result(_post(url, headers, content))
        except Exception as error:
            result.set_exception(error)

    threading.Thread(target=post, name="push", daemon=True).start()
    return result.result(TIMEOUT_SECONDS)


def _post(url: httpx.URL, headers: dict[str, str], content: bytes) -> httpx.Response:
    with _client().stream("POST", url, headers=headers, content=content) as response:
        # Only a connection whose response was read to its end can be used again.
        for _ in response.iter_raw():
            if response.num_bytes_downloaded > MAX_RESPONSE_BYTES:
                break
    return response


@cache
def _client() -> httpx.Client:
    return posting.new_client(TIMEOUT_SECONDS)
