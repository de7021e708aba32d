"""Sends mail through the operator's SMTP server. Only the outbox's worker calls `send`."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from datetime import datetime
from email.header import Header
from email.utils import formataddr
from typing import NamedTuple

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils import timezone
from django.utils.encoding import iri_to_uri

from api.mail.tasks import TASK
from games.models import Delivery
from games.workers import outbox
from games.workers.outbox import Failure
from games.workers.wakeups import NOTICES

# This process tries no mail before then, so that SMTP timeouts don't hold up push messages.
_paused_until: datetime | None = None


class Mail(NamedTuple):
    to: str
    subject: str
    paragraphs: Sequence[str]
    headers: Mapping[str, str] = {}


def is_on() -> bool:
    return settings.SMTP_SERVER is not None


def public_link(path: str) -> str:
    return iri_to_uri(f"{settings.PUBLIC_URL}{path}")


def register(channel: str, deliver: Callable[[Delivery], Failure | None]) -> None:
    outbox.register(channel, outbox.Channel(NOTICES, TASK, deliver, _is_open, noun="mail"))


def _is_open() -> bool:
    return _paused_until is None or _paused_until <= timezone.now()


def send(mail: Mail, delivery: Delivery) -> Failure | None:
    """If mail has been turned off since the delivery was made, it is dropped."""
    global _paused_until
    if not is_on():
        return None
    from api.mail import smtp

    failure = smtp.transmit(_message(mail, delivery))
    if failure and failure.pause:
        _paused_until = timezone.now() + failure.pause
    return failure


def _message(mail: Mail, delivery: Delivery) -> EmailMessage:
    sender = settings.EMAIL_FROM
    assert sender is not None
    headers = {
        "From": formataddr(sender),
        # The same in each attempt, so that a mail that is sent twice can be recognized.
        "Message-ID": f"<{delivery.id}@{sender.address.partition('@')[2]}>",
        # RFC 3834: it stops out-of-office replies.
        "Auto-Submitted": "auto-generated",
        **mail.headers,
    }
    body = "\n\n".join(map(_one_line, mail.paragraphs)) + "\n"
    return EmailMessage(_subject(mail.subject), body, sender.address, [mail.to], headers=headers)


def _subject(text: str) -> str:
    line = _one_line(text)
    # Django leaves ASCII as it is, and a mail program would then decode a name like =?utf-8?q?x?=.
    return Header(line, "utf-8").encode(linesep="") if "=?" in line else line


def _one_line(text: str) -> str:
    return "".join(c for c in " ".join(text.split()) if unicodedata.category(c) != "Cc")
