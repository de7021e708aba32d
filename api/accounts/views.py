from django.conf import settings

from api import models
from api.accounts import services
from api.accounts.authentication import issue_ticket
from api.accounts.schemas import (
    IssuedToken,
    NewPlayer,
    NewToken,
    PlayerName,
    StreamTicket,
    Token,
    TokenPage,
)
from api.http import throttling
from api.http.endpoint import Endpoint
from api.http.operation import Operation
from api.http.problems import Invalid
from events.chain import timestamp
from games.engine.faults import required
from games.engine.shapes import Refusal


class AccountEndpoint(Endpoint):
    tag = "players"


class PlayerList(AccountEndpoint):
    # A client whose token was deleted may still send it when it signs up again.
    authentication_classes = ()

    @Operation("create_player", status=201, needs_token=False, refusals=("invitation_needed",))
    def post(self, body: PlayerName) -> NewPlayer:
        """Become a player. Keep the token: until I link a way of signing in, it is the only way back in."""
        if body.name is None:
            raise Invalid(required("name"))
        throttling.NEW_PLAYERS.spend(self.address)
        if settings.SIGN_UP == "invite":
            throttling.WRONG_CODES.check(self.address)
        try:
            player, token = services.sign_up(body.name, body.label or "", body.code or "", bool(body.is_bot))
        except Refusal:
            if body.code:
                throttling.WRONG_CODES.count(self.address)
            raise
        return NewPlayer(id=player.id, name=player.name, is_staff=False, is_bot=player.is_bot, token=token)


class TokenList(AccountEndpoint):
    @Operation("list_tokens")
    def get(self) -> TokenPage:
        """List my tokens, oldest first, without their secrets."""
        rows = list(models.Token.objects.filter(player=self.me.player).order_by("created_at", "id"))
        is_last = len(rows) == 1 and not services.has_usable_method(self.me.player)
        return TokenPage(results=[self._present(row, is_last) for row in rows], next=None)

    @Operation("create_token", status=201, refusals=("too_many_tokens",))
    def post(self, body: NewToken) -> IssuedToken:
        """Make a token for another device, or one to keep for recovery."""
        row, secret = services.issue_token(self.me.player, body.label or "", signs_in=False)
        return {**self._present(row, is_last_way_in=False), "token": secret}

    def _present(self, row: models.Token, is_last_way_in: bool) -> Token:
        return Token(
            id=row.id,
            label=row.label or None,
            created_at=timestamp(row.created_at),
            current=row.id == self.me.token,
            last_used_on=row.last_used_on.isoformat() if row.last_used_on else None,
            is_last_way_in=is_last_way_in,
        )


class TokenDetail(AccountEndpoint):
    path_parameters = {"token": "The token's id, not its secret."}

    @Operation("delete_token", status=204)
    def delete(self, token: str) -> None:
        """Delete a token, and with it its tickets, streams and device codes. To sign out, delete my own."""
        services.delete_token(self.me.player, token)


class StreamTickets(AccountEndpoint):
    @Operation("create_stream_ticket", status=201)
    def post(self) -> StreamTicket:
        """Get a ticket that opens streams, for `EventSource`, which can't send a header."""
        ticket, expires_at = issue_ticket(self.me)
        return StreamTicket(ticket=ticket, expires_at=timestamp(expires_at))
