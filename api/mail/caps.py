"""Caps on the mail to one mailbox. They are kept in the database, so they hold across processes."""

import math
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from api.mail import addresses
from api.models.mail import MailCount

HOUR, DAY = 3600, 24 * 3600


class Cap(NamedTuple):
    """Allows `limit` mails in any period of `seconds`."""

    limit: int
    seconds: int
    is_per_network: bool = False


@transaction.atomic
def spend(kind: str, address: str, caps: Sequence[Cap], network: str = "") -> int:
    """Count one mail and return 0. If a cap is reached, count nothing and return the seconds to wait."""
    key = addresses.digest("count", kind, addresses.mailbox(address))
    network = addresses.digest("caller", key, network)[:16]
    now, longest = timezone.now(), max(cap.seconds for cap in caps)
    expires_at, second = now + timedelta(seconds=longest), now.timestamp()
    row, _ = MailCount.objects.select_for_update().get_or_create(key=key, defaults={"expires_at": expires_at})
    mails = [(at, by) for at, by in row.mails if at > second - longest]
    wait = max(_seconds_to_wait(cap, mails, network, second) for cap in caps)
    if not wait:
        row.mails, row.expires_at = [*mails, (second, network)], expires_at
        row.save()
    return wait


def _seconds_to_wait(cap: Cap, mails: list[tuple[float, str]], network: str, now: float) -> int:
    times = sorted(at for at, by in mails if by == network or not cap.is_per_network)
    return max(0, math.ceil(times[-cap.limit] + cap.seconds - now)) if len(times) >= cap.limit else 0
