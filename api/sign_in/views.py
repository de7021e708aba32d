"""Lists and unlinks a player's ways of signing in. Each method's own folder links them."""

from api.accounts.services import lock_player
from api.http.operation import Operation
from api.models import SignInMethod
from api.sign_in.endpoint import LinkEndpoint
from api.sign_in.schemas import SignInMethodPage, present
from games.engine.shapes import Refusal


class MethodList(LinkEndpoint):
    @Operation("list_sign_in_methods")
    def get(self) -> SignInMethodPage:
        """List my passkeys, mail addresses and OpenID Connect identities, oldest first."""
        rows = SignInMethod.objects.filter(player=self.me.player).order_by("created_at", "id")
        return SignInMethodPage(results=[present(row) for row in rows], next=None)


class MethodDetail(LinkEndpoint):
    path_parameters = {"method": "The `id` of one of my ways of signing in."}

    @Operation("unlink_sign_in_method", status=204)
    def delete(self, method: str) -> None:
        """Unlink a way of signing in. The devices that it has signed in keep their tokens."""
        with lock_player(self.me.player):
            deleted, _ = SignInMethod.objects.filter(id=method, player=self.me.player).delete()
        if not deleted:
            raise Refusal("not_found", "You have no such way of signing in.")
