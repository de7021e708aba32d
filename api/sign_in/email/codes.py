"""Issues and redeems mailed codes."""

from datetime import timedelta
from typing import Any

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.crypto import constant_time_compare

from api.mail import addresses
from api.models.mail import MailedCode

DIGITS = 8
MAX_TRIES = 5
LIFETIME_MINUTES = 15


def issue(scope: str, **fields: Any) -> MailedCode:
    """Earlier codes stay valid, since mail can arrive late, and since anyone may ask for a new one."""
    expires_at = timezone.now() + timedelta(minutes=LIFETIME_MINUTES)
    return MailedCode.objects.create(scope=scope, expires_at=expires_at, **fields)


def code_of(row: MailedCode) -> str:
    return str(int(addresses.digest("code", row.id), 16) % 10**DIGITS).zfill(DIGITS)


def unexpired() -> QuerySet[MailedCode]:
    return MailedCode.objects.filter(expires_at__gt=timezone.now())


def redeem(scope: str, code: str) -> MailedCode | None:
    """Use up the code, or else one try of each code in the scope.

    Call it outside a transaction, so that the refusal of a wrong code does not undo the count.
    """
    usable = unexpired().filter(scope=scope, tries__lt=MAX_TRIES)
    for row in usable.all():
        # The try is taken before the comparison, so concurrent guesses can't share one.
        has_try = usable.filter(id=row.id).update(tries=F("tries") + 1)
        if has_try and constant_time_compare(code, code_of(row)):
            deleted, _ = MailedCode.objects.filter(id=row.id).delete()
            usable.delete()
            return row if deleted else None
    return None
