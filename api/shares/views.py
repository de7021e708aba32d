from functools import partial

from django.utils import timezone

from api import models
from api.http.idempotency import idempotently
from api.http.operation import Operation
from api.http.problems import Invalid
from api.matches.endpoint import MatchEndpoint, WriteOperation
from api.matches.presenter import MatchPresenter
from api.shares import services
from api.shares.schemas import IssuedShare, NewShare, Share, SharePage, Sharer
from api.shares.selectors import live_shares
from events.chain import timestamp
from events.models import Receipt
from games.engine.labels import Labels


def _present(presenter: MatchPresenter, rows: list[models.Share]) -> list[Share]:
    names = presenter.names_in([]) | {row.player_id: row.player.name for row in rows}
    labels = Labels(presenter.table, names)
    return [
        Share(
            id=row.id,
            match=row.match,
            player=Sharer(id=row.player_id, name=row.player.name, is_bot=row.player.is_bot),
            label=labels.of(row.player_id),
            created_at=timestamp(row.created_at),
            expires_at=timestamp(row.expires_at) if row.expires_at else None,
            revocable=presenter.player == row.player_id or presenter.table.is_moderator(presenter.player),
        )
        for row in rows
    ]


class ShareList(MatchEndpoint):
    tag = "shares"

    @Operation("list_shares", refusals=("not_seated",))
    def get(self, id: str) -> SharePage:
        """As a member, list the match's shares, oldest first, without their tokens."""
        presenter = self.presenter()
        services.require_member(presenter.table, self.me.player)
        rows = list(live_shares().filter(match=id).select_related("player"))
        return SharePage(results=_present(presenter, rows), next=None)

    @WriteOperation("create_share", status=201, refusals=("not_seated", "too_many"))
    def post(self, id: str, body: NewShare) -> IssuedShare:
        """As a member, make a token and a link that read this match as a spectator.

        The token works on the routes that read this match and need no token, and on no others. It ends when
        it expires or is revoked, and when I leave the lobby or am removed, banned or erased. A retry gets
        the same token, or `not_found` if the share has ended.
        """
        presenter, key = self.presenter(), self.header("Idempotency-Key")

        def attempt(receipt: Receipt | None) -> tuple[models.Share, str]:
            if body.expires_at and body.expires_at <= timezone.now():
                raise Invalid(("expires_at", "Use a time in the future."))
            return services.create(id, self.me.player, body.expires_at, receipt, key)

        row, token = idempotently(self, attempt, partial(services.created_with, idempotency_key=key))
        # A browser sends no fragment to the server, so the token reaches no access log.
        link = f"{self.origin}/#/shared/{id}/{token}"
        return {**_present(presenter, [row])[0], "token": token, "link": link}


class ShareDetail(MatchEndpoint):
    tag = "shares"
    path_parameters = {**MatchEndpoint.path_parameters, "share": "The share's id, not its token."}

    @Operation("revoke_share", status=204, refusals=("not_seated", "not_host"))
    def delete(self, id: str, share: str) -> None:
        """As its maker or the host, end a share and its open streams."""
        services.revoke(self.presenter().table, share, self.me.player)
