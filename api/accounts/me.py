from pydantic import Field

from api import models
from api.accounts import erasure
from api.accounts.schemas import Player, PlayerName
from api.accounts.views import AccountEndpoint
from api.details import services as details
from api.http.operation import Operation
from api.http.problems import Invalid
from games.engine.shapes import Shape


class ErasureQuery(Shape):
    erase_texts: bool = Field(False, description="Also erase the words of my cards, in forks too.")


class Me(AccountEndpoint):
    @Operation("get_me")
    def get(self) -> Player:
        """Get the player that this token belongs to."""
        return Player(id=self.me.player, name=self.me.name, is_staff=self.me.is_staff, is_bot=self.me.is_bot)

    @Operation("rename_me")
    def patch(self, body: PlayerName) -> Player:
        """Change my name, or mark me as a bot. It shows in every match. A field that is left out stays."""
        for field in ("label", "code"):
            if getattr(body, field) is not None:
                raise Invalid((field, "This field is only for signing up."))
        if self.me.is_bot and body.is_bot is False:
            raise Invalid(("is_bot", "A bot stays marked as one. Sign up again to play as a person."))
        # A false `is_bot` is never written, because it could undo a mark that was set meanwhile.
        changes = {field: value for field, value in body.model_dump().items() if value}
        models.Player.objects.filter(id=self.me.player).update(**changes)
        me = self.me._replace(**changes)
        if me != self.me:
            details.refresh_names(me.player)
        return Player(id=me.player, name=me.name, is_staff=me.is_staff, is_bot=me.is_bot)

    @Operation("erase_me", status=204)
    def delete(self, query: ErasureQuery) -> None:
        """Erase my name, ways of signing in and table talk, and resign my running matches.

        Histories still verify.
        """
        erasure.erase(self.me.player, query.erase_texts)
