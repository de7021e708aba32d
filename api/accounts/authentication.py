"""Who is calling: a bearer token or, on a stream, a ticket."""

from datetime import datetime, timedelta

from django.core import signing
from django.utils import timezone
from rest_framework.authentication import BaseAuthentication
from rest_framework.request import Request

from api.accounts.services import token_digest
from api.models import Token
from games.engine.shapes import Refusal
from games.services import sql
from games.services.sql import CallerRow as Caller
from games.services.sql import MatchRow

__all__ = ["BearerAuthentication", "Caller", "TicketAuthentication", "issue_ticket"]

TICKET_LIFE = timedelta(hours=12)
TICKET_SALT = "stream ticket"


class BearerAuthentication(BaseAuthentication):
    """The query that finds the caller also fetches the match in the path, which becomes `request.auth`."""

    def authenticate(self, request: Request) -> tuple[Caller, MatchRow | None] | None:
        header = request.META.get("HTTP_AUTHORIZATION")
        if not header:
            return None
        scheme, _, secret = header.strip().partition(" ")
        if scheme.lower() != "bearer":
            raise Refusal("unauthenticated", "Send the token as `Authorization: Bearer <token>`.")
        match = (request.parser_context or {})["kwargs"].get("id")
        caller, row = sql.read_caller_and_match(token_digest(secret.strip()), match)
        if caller is None:
            raise Refusal("unauthenticated", "This token is unknown, or has been deleted.")
        return caller, row


class TicketAuthentication(BaseAuthentication):
    """A ticket is a token's id, signed. It needs no table, and dies with its token."""

    def authenticate(self, request: Request) -> tuple[Caller, None] | None:
        ticket = request.query_params.get("ticket")
        if ticket is None:
            return None
        try:
            token = signing.TimestampSigner(salt=TICKET_SALT).unsign(ticket, max_age=TICKET_LIFE)
        except signing.BadSignature:
            raise Refusal("unauthenticated", "This ticket is unknown, or has expired.") from None
        for row in Token.objects.filter(id=token).values_list(
            "id", "player", "player__name", "player__is_staff"
        ):
            return Caller(*row), None
        raise Refusal("unauthenticated", "The token behind this ticket has been deleted.")


def issue_ticket(caller: Caller) -> tuple[str, datetime]:
    expires_at = timezone.now().replace(microsecond=0) + TICKET_LIFE
    return signing.TimestampSigner(salt=TICKET_SALT).sign(caller.token), expires_at
