"""Makes a request with an Idempotency-Key take effect once, however often it is sent."""

import hmac
from collections.abc import Callable
from hashlib import sha256
from typing import TypeVar

from django.conf import settings
from django.db import IntegrityError

from api.http.endpoint import Endpoint
from api.http.problems import Invalid
from events.chain import canonical
from events.models import REDACTED_FINGERPRINT, Receipt
from games.engine.faults import too_long
from games.engine.shapes import Refusal

Result = TypeVar("Result")

MAX_KEY_LENGTH = 255


def idempotently(
    view: Endpoint, attempt: Callable[[Receipt | None], Result], replay: Callable[[Receipt], Result]
) -> Result:
    """`attempt` must save the receipt in the same transaction as its work. `replay` reads that work again.

    A retry is either refused or collides with the saved receipt. Only then is the receipt looked up, so a
    first attempt costs no read. Put every check that may refuse a retry inside `attempt`.
    """
    receipt = _new_receipt(view)
    try:
        return attempt(receipt)
    except (Refusal, IntegrityError):
        saved = Receipt.objects.filter(id=receipt.id).first() if receipt else None
        if receipt is None or saved is None:
            raise
    # The fingerprint is erased together with the text that it was made from.
    if not saved.fingerprint:
        raise Refusal("not_found", "This was posted, and has since been deleted.")
    is_redacted = saved.fingerprint == REDACTED_FINGERPRINT
    if not (is_redacted or hmac.compare_digest(saved.fingerprint, receipt.fingerprint)):
        raise Refusal("idempotency_key_reused", "This Idempotency-Key was already used with another body.")
    result = replay(saved)
    view.headers["Idempotent-Replay"] = "true"
    return result


def _new_receipt(view: Endpoint) -> Receipt | None:
    key, request = view.header("Idempotency-Key"), view.http_request
    if not key:
        return None
    if len(key) > MAX_KEY_LENGTH:
        raise Invalid(too_long("Idempotency-Key", MAX_KEY_LENGTH))
    id = sha256(canonical([view.me.player, request.method, request.path.rstrip("/").lower(), key])).digest()
    fingerprint = hmac.new(str(settings.SECRET_KEY).encode(), id + canonical(view.json), "sha256")
    return Receipt(id=id, fingerprint=fingerprint.digest())
