"""The single-use values that passkeys and ID tokens must sign.

A challenge is its expiry, random bytes and our signature. It is stored only once it has been used, so asking
for challenges fills no table. Its expiry holds even in a restored backup that lacks the record of its use.
"""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from hashlib import sha256

from django.db import IntegrityError, transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare, salted_hmac
from django.utils.http import urlsafe_base64_decode, urlsafe_base64_encode

from api.http.throttling import Rate
from api.models.challenges import UsedChallenge
from games.engine.shapes import Refusal

LIFETIME = timedelta(minutes=10)
# This also bounds the table, since a challenge makes at most one row.
NEW_CHALLENGES = Rate("requests to sign in from one address", 300, 60)

EXPIRY_BYTES, RANDOM_BYTES, SIGNATURE_BYTES = 6, 18, 24


class BadProof(Exception):
    """A passkey's answer or an ID token fails a check. The message is a sentence for the player."""

    def __init__(self, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.facts = facts


@contextmanager
def refusing_as(code: str) -> Iterator[None]:
    try:
        yield
    except BadProof as error:
        raise Refusal(code, str(error), **error.facts) from None


def issue(purpose: str, address: str) -> tuple[str, datetime]:
    """Returns the challenge and its expiry. A purpose that concerns one player must include their id."""
    NEW_CHALLENGES.spend(address)
    expires_at = timezone.now().replace(microsecond=0) + LIFETIME
    start = int(expires_at.timestamp()).to_bytes(EXPIRY_BYTES) + secrets.token_bytes(RANDOM_BYTES)
    return _signed(start, purpose), expires_at


def spend(challenge: str, purpose: str, noun: str) -> None:
    """Call it once the proof's signature has been checked. `noun` names the challenge in messages."""
    expires_at = _expiry_of(challenge, purpose)
    if expires_at is None:
        raise BadProof(f"This server did not make the {noun} for this purpose. Start again.")
    if expires_at <= timezone.now():
        raise BadProof(f"The {noun} has expired. Start again.")
    digest = sha256(challenge.encode()).hexdigest()
    try:
        with transaction.atomic():
            # The row outlives the challenge, because the sweep may run on a machine whose clock is ahead.
            UsedChallenge.objects.create(digest=digest, expires_at=expires_at + LIFETIME)
    except IntegrityError:
        raise BadProof(f"The {noun} has been used. Start again.") from None


def _signed(start: bytes, purpose: str) -> str:
    signature = salted_hmac(f"challenge to {purpose}", start, algorithm="sha256").digest()
    return urlsafe_base64_encode(start + signature[:SIGNATURE_BYTES])


def _expiry_of(challenge: str, purpose: str) -> datetime | None:
    try:
        start = urlsafe_base64_decode(challenge)[: EXPIRY_BYTES + RANDOM_BYTES]
    except ValueError:
        return None
    # Comparing the text refuses other spellings of the same bytes, each of which could be used once more.
    if not constant_time_compare(challenge, _signed(start, purpose)):
        return None
    return datetime.fromtimestamp(int.from_bytes(start[:EXPIRY_BYTES]), UTC)
