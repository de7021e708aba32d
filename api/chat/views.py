from api import models
from api.accounts.services import lock_player
from api.chat import services
from api.chat.schemas import Message, MessagePage, NewMessage, Speaker
from api.http import throttling
from api.http.idempotency import idempotently
from api.http.operation import Operation
from api.http.schemas import PagedAfter
from api.matches.actions import can_chat
from api.matches.endpoint import MatchEndpoint, WriteOperation
from api.matches.presenter import MatchPresenter
from api.moderation import staff_acts
from api.moderation.schemas import WithReason
from api.notices import presence
from events.chain import timestamp
from events.models import Receipt
from games.engine.labels import Labels
from games.engine.shapes import Refusal
from games.engine.table import or_the_host
from games.selectors.matches import load

MESSAGES = throttling.Rate("messages", 120, 60)


def _present(presenter: MatchPresenter, rows: list[tuple[models.Message, Speaker]]) -> list[Message]:
    names = presenter.names_in([]) | {author["id"]: author["name"] for _, author in rows}
    labels = Labels(presenter.table, names)
    return [
        Message(
            id=row.id,
            number=row.number,
            player=author,
            label=labels.of(author["id"]),
            text=row.text,
            created_at=timestamp(row.created_at),
        )
        for row, author in rows
    ]


class MessageList(MatchEndpoint):
    tag = "talk"

    @Operation("list_messages", refusals=("not_seated",))
    def get(self, id: str, query: PagedAfter) -> MessagePage:
        """As a seated player or the host, read the table talk in order, without those whom I have blocked."""
        presenter = self.presenter()
        if not presenter.table.is_member(self.me.player):
            raise Refusal("not_seated", "Table talk is only for the people at the table.")
        rows = models.Message.objects.filter(match=id, number__gt=query.after, player__isnull=False)
        rows = rows.exclude(player__in=models.Block.objects.filter(player=self.me.player).values("blocked"))
        found = rows.select_related("player").order_by("number")[: query.limit + 1]
        authored = [
            (row, Speaker(id=row.player.id, name=row.player.name, is_bot=row.player.is_bot))
            for row in found
            if row.player
        ]
        messages = _present(presenter, authored)
        if authored and presenter.table.status == "finished":
            presence.record_reading(self.me.player, id, authored[-1][0].created_at)
        next_page = self.url_with(after=messages[-2]["number"]) if len(messages) > query.limit else None
        return MessagePage(results=messages[: query.limit], next=next_page)

    @WriteOperation("post_message", status=201, refusals=("not_seated",))
    def post(self, id: str, body: NewMessage) -> Message:
        """Say something to the table. It is not part of the match's history."""

        def attempt(receipt: Receipt | None) -> models.Message:
            with lock_player(self.me.player):
                if not can_chat(self.presenter().table, self.me.player):
                    raise Refusal("not_seated", "Only those who are at the table can talk at it.")
                row = services.post(id, self.me.player, body.text, receipt)
                # Counted after the receipt is saved, so that a retry is free. A refusal rolls the post back.
                MESSAGES.spend(self.me.player)
                return row

        row = idempotently(self, attempt, services.posted_with)
        # Not `self.presenter()`, because a retry must succeed even if its author has left since.
        presenter = MatchPresenter(*load(id), self.me)
        return _present(
            presenter, [(row, Speaker(id=self.me.player, name=self.me.name, is_bot=self.me.is_bot))]
        )[0]


class MessageDetail(MatchEndpoint):
    tag = "talk"
    path_parameters = {**MatchEndpoint.path_parameters, "message": "The message's id."}

    @Operation("delete_message", status=204, refusals=("not_host",))
    def delete(self, id: str, message: str, query: WithReason) -> None:
        """As its author, the host or staff, erase a message. Doing it twice is harmless."""
        table = self.presenter().table
        rows = models.Message.objects.filter(match=id, id=message)
        if (row := rows.first()) is None:
            raise Refusal("not_found", "This match has no such message.")
        if row.player_id in (None, self.me.player) or table.is_moderator(self.me.player):
            services.erase(id, rows)
        elif self.me.is_staff:
            staff_acts.delete_message(self.me.player, row, query.reason)
        else:
            raise Refusal("not_host", f"Only its author{or_the_host(table)} can delete a message.")
