from pydantic import Field

from api import models
from api.accounts import erasure
from api.accounts.schemas import Player, PlayerName
from api.accounts.views import AccountEndpoint
from api.details import services as details
from api.http.operation import Operation
from games.engine.shapes import Shape


class ErasureQuery(Shape):
    erase_texts: bool = Field(False, description="Also erase the words of my cards, in forks too.")


class Me(AccountEndpoint):
    @Operation("get_me")
    def get(self) -> Player:
        """Get the player that this token belongs to."""
        return Player(id=self.me.player, name=self.me.name, is_staff=self.me.is_staff)

    @Operation("rename_me")
    def patch(self, body: PlayerName) -> Player:
        """Change my name, in every match."""
        models.Player.objects.filter(id=self.me.player).update(name=body.name)
        if body.name != self.me.name:
            details.refresh_names(self.me.player)
        return Player(id=self.me.player, name=body.name, is_staff=self.me.is_staff)

    @Operation("erase_me", status=204)
    def delete(self, query: ErasureQuery) -> None:
        """Erase my name, ways of signing in and table talk, and resign my running matches.

        Histories still verify.
        """
        erasure.erase(self.me.player, query.erase_texts)
