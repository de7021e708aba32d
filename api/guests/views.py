from functools import partial

from api.guests import ending, services
from api.guests.schemas import Invitation, InvitationPage, InvitedPlayer, NewInvitation
from api.guests.selectors import match_takes_guests
from api.http.idempotency import idempotently
from api.http.operation import Operation
from api.matches.endpoint import MatchEndpoint, WriteOperation
from api.matches.presenter import MatchPresenter
from api.matches.views.lobby import NOT_IN_LOBBY
from api.models import Guest
from events.chain import timestamp
from events.models import Receipt
from games.engine.labels import Labels
from games.engine.seating_rules import require_host
from games.engine.shapes import Refusal
from games.selectors.matches import load


def _present(presenter: MatchPresenter, rows: list[Guest]) -> list[Invitation]:
    names = presenter.names_in([]) | {row.player_id: row.player.name for row in rows}
    labels = Labels(presenter.table, names)
    return [
        Invitation(
            match=row.match,
            player=InvitedPlayer(id=row.player_id, name=row.player.name, is_bot=row.player.is_bot),
            label=labels.of(row.player_id),
            status=row.status,
            created_at=timestamp(row.created_at),
        )
        for row in rows
    ]


class InvitationList(MatchEndpoint):
    tag = "lobby"

    @Operation("list_invitations", refusals=("not_host",))
    def get(self, id: str) -> InvitationPage:
        """As the host, list the open and the declined invitations by id, oldest first."""
        presenter = self.presenter()
        require_host(presenter.table, self.me.player, "list the invitations")
        rows = Guest.objects.filter(match_takes_guests(), match=id, status__in=ending.LISTED)
        found = list(rows.select_related("player").order_by("created_at", "player"))
        return InvitationPage(results=_present(presenter, found), next=None)

    @WriteOperation(
        "invite_player",
        status=201,
        refusals=("not_host", "not_seated", "match_full", "too_many", *NOT_IN_LOBBY),
    )
    def post(self, id: str, body: NewInvitation) -> Invitation:
        """As the host, invite a player by id to a lobby or to a running cooperative match.

        They find it in `GET /matches?invited=true`, and can read it and join it by its id. No seat is held
        for them. Inviting them twice is harmless.
        """
        player = str(body.player)

        def attempt(receipt: Receipt | None) -> Guest:
            return services.invite(self.presenter().table.id, self.me.player, player, self.address, receipt)

        row = idempotently(self, attempt, partial(services.invited_with, player))
        # Not `self.presenter()`, because a retry must succeed even if its sender has left since.
        return _present(MatchPresenter(*load(id), self.me), [row])[0]


class InvitationDetail(MatchEndpoint):
    tag = "lobby"
    path_parameters = {**MatchEndpoint.path_parameters, "player": "The invited player's id."}

    @Operation("end_invitation", status=204, refusals=("not_host", "invalid"))
    def delete(self, id: str, player: str) -> None:
        """Decline my own invitation by id or, as the host, withdraw one. Doing it twice is harmless."""
        is_own = player == self.me.player
        # A guest who has declined can no longer read a private match, and their retry must still succeed.
        if is_own and Guest.objects.filter(match=id, player=player).exists():
            ending.decline(id, player)
            return
        table = self.presenter().table
        if not is_own:
            ending.withdraw(id, self.me.player, player)
        if table.is_invited(player):
            raise Refusal("invalid", "This invitation is part of a rematch or a fork. Free its seat instead.")
