from rest_framework.authentication import BaseAuthentication

from api.accounts import services as accounts
from api.accounts.authentication import issue_ticket
from api.http import throttling
from api.http.endpoint import Endpoint, Operation, route
from api.models import Player, Token
from api.shapes import answers
from api.shapes.bodies import NewToken, PlayerName
from events.chain import Json, timestamp
from games.engine.shapes import Refusal


class Players(Endpoint):
    def get_authenticators(self) -> list[BaseAuthentication]:
        # A client whose token has been deleted may still send it when it starts afresh.
        return []

    @Operation("create_player", body=PlayerName, answer=answers.NewPlayer, status=201, needs_token=False)
    def post(self, body: PlayerName) -> Json:
        """Become a player. Keep the token: it is the only way back in."""
        throttling.NEW_PLAYERS.spend(self.address)
        player, token = accounts.sign_up(body.name)
        return {"id": player.id, "name": player.name, "is_staff": False, "token": token}


class Me(Endpoint):
    @Operation("get_me", answer=answers.Player)
    def get(self) -> Json:
        """Who this token belongs to."""
        return self._player(self.me.name)

    @Operation("rename_me", body=PlayerName, answer=answers.Player)
    def patch(self, body: PlayerName) -> Json:
        """Change my name, in every match."""
        Player.objects.filter(id=self.me.player).update(name=body.name)
        return self._player(body.name)

    @Operation("erase_me", status=204)
    def delete(self) -> None:
        """Erase my name, tokens and table talk, and resign my running matches. Histories still verify."""
        accounts.erase(self.me.player)

    def _player(self, name: str) -> Json:
        return {"id": self.me.player, "name": name, "is_staff": self.me.is_staff}


class Tokens(Endpoint):
    @Operation("list_tokens", answer=answers.page_of(answers.Token))
    def get(self) -> Json:
        """List my tokens, oldest first, without their secrets."""
        tokens = Token.objects.filter(player=self.me.player).order_by("created_at", "id")
        return self.page([self._token(token) for token in tokens])

    @Operation(
        "create_token", body=NewToken, answer=answers.IssuedToken, status=201, refusals=("too_many_tokens",)
    )
    def post(self, body: NewToken) -> Json:
        """Make a token for another device, or one to keep for recovery."""
        token, secret = accounts.issue_token(self.me.player, body.label or "")
        return self._token(token) | {"token": secret}

    def _token(self, token: Token) -> Json:
        return {
            "id": token.id,
            "label": token.label or None,
            "created_at": timestamp(token.created_at),
            "current": token.id == self.me.token,
        }


class OneToken(Endpoint):
    @Operation("delete_token", status=204)
    def delete(self, token: str) -> None:
        """Delete a token, and with it its tickets and streams."""
        deleted, _ = Token.objects.filter(id=token, player=self.me.player).delete()
        if not deleted:
            raise Refusal("not_found", "You have no such token.")


class StreamTickets(Endpoint):
    @Operation("create_stream_ticket", answer=answers.StreamTicket, status=201)
    def post(self) -> Json:
        """Get a ticket that opens streams, for `EventSource`, which can't send a header."""
        ticket, expires_at = issue_ticket(self.me)
        return {"ticket": ticket, "expires_at": timestamp(expires_at)}


routes = [
    route("players", Players),
    route("players/me", Me),
    route("players/me/tokens", Tokens),
    route("players/me/tokens/<id:token>", OneToken),
    route("players/me/stream-tickets", StreamTickets),
]
