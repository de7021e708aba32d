"""Authenticates a request by its bearer token or, on a stream, by its ticket."""

from collections.abc import Callable
from datetime import date, datetime, timedelta
from hashlib import sha256

from django.core import signing
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from api.http.caller import Caller
from api.models import Token
from api.shares.selectors import TOKEN_PREFIX, SharedMatch, find_shared_match
from events.availability import skipping_if_unwritable
from games.engine.shapes import Refusal

TICKET_LIFETIME = timedelta(hours=12)
TICKET_SALT = "stream ticket"


def token_digest(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()


def banned() -> Refusal:
    return Refusal("banned", "This account is banned. Ask the people who run this server.")


def admit(
    token: str, player: str, name: str, is_staff: bool, is_bot: bool, is_banned: bool, used_on: date | None
) -> Caller:
    """The caller of a token's row. A token's first use on each day is recorded."""
    if is_banned:
        raise banned()
    if used_on != (today := timezone.now().date()):
        with skipping_if_unwritable():
            Token.objects.filter(id=token).update(last_used_on=today)
    return Caller(token, player, name, bool(is_staff), bool(is_bot))


def _find_caller(**token: str) -> Caller | None:
    rows = Token.objects.filter(**token).values_list(
        "id",
        "player",
        "player__name",
        "player__is_staff",
        "player__is_bot",
        "player__is_banned",
        "last_used_on",
    )
    return next((admit(*row) for row in rows), None)


def refuse_share(shared: SharedMatch) -> None:
    raise Refusal(
        "forbidden",
        f"This token is a share. It only reads match {shared.match}, as a spectator.",
        match=shared.match,
    )


class BearerAuthentication(BaseAuthentication):
    """A view may supply its own lookup of a token's digest, to combine it with another query.

    A share's token is refused, unless the view supplies a `check_share` that lets it pass.
    """

    def __init__(
        self,
        find_caller: Callable[..., Caller | None] = _find_caller,
        check_share: Callable[[SharedMatch], None] = refuse_share,
    ) -> None:
        self._find_caller, self._check_share = find_caller, check_share

    def authenticate(self, request: Request) -> tuple[Caller, None] | tuple[None, SharedMatch] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("unauthenticated", "Send the token as `Authorization: Bearer <token>`.")
        secret = secret.strip()
        if secret.startswith(TOKEN_PREFIX):
            return None, self._admit_share(secret)
        if caller := self._find_caller(digest=token_digest(secret)):
            return caller, None
        raise Refusal("unauthenticated", "This token is unknown, or has been deleted.")

    def _admit_share(self, secret: str) -> SharedMatch:
        if (shared := find_shared_match(token_digest(secret))) is None:
            raise Refusal(
                "unauthenticated",
                "This share is unknown, has expired or was revoked, or its maker is no longer at the table.",
            )
        self._check_share(shared)
        return shared

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TicketAuthentication(BaseAuthentication):
    """A ticket is a token's id, signed. It needs no table, and stops working when its token is deleted."""

    def authenticate(self, request: Request) -> tuple[Caller, None] | None:
        ticket = request.query_params.get("ticket")
        if ticket is None:
            return None
        try:
            token = signing.TimestampSigner(salt=TICKET_SALT).unsign(ticket, max_age=TICKET_LIFETIME)
        except signing.BadSignature:
            raise Refusal("unauthenticated", "This ticket is unknown, or has expired.") from None
        if caller := _find_caller(id=token):
            return caller, None
        raise Refusal("unauthenticated", "The token behind this ticket has been deleted.")


def issue_ticket(caller: Caller) -> tuple[str, datetime]:
    expires_at = timezone.now().replace(microsecond=0) + TICKET_LIFETIME
    return signing.TimestampSigner(salt=TICKET_SALT).sign(caller.token), expires_at
