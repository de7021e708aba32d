"""Table talk: what the people of one match say to each other."""

from datetime import datetime
from typing import Annotated
from uuid import UUID

from django.http import HttpResponse
from pydantic import Field

from api.accounts import services as accounts
from api.chat import services as chat
from api.http import throttling
from api.http.endpoint import Endpoint, Operation, respond, route
from api.matches.presenter import MatchPresenter
from api.models import Message as Row
from api.shapes.answers import Answer, page_of
from api.shapes.queries import PagedAfter
from events.chain import Json, timestamp
from games.engine.shapes import Refusal, Shape, Text

MESSAGES = throttling.Rate("messages", 120, 60)


class NewMessage(Shape):
    text: Annotated[Text, Field(max_length=500)] = Field(examples=["Well played!"])


class Speaker(Answer):
    id: UUID
    name: str


class Message(Answer):
    id: UUID
    number: int = Field(description="Its place in this match's talk. A deleted message leaves a gap.")
    player: Speaker
    text: str
    created_at: datetime


def _shown(row: Row, name: str) -> Json:
    return {
        "id": row.id,
        "number": row.number,
        "player": {"id": row.player_id, "name": name},
        "text": row.text,
        "created_at": timestamp(row.created_at),
    }


def _may_speak(scene: MatchPresenter) -> bool:
    """Whoever resigned or was removed is silent until the match is over."""
    is_over = scene.table.status == "finished"
    return scene.seat is not None or (is_over and scene.table.seat_of(scene.player) is not None)


class Messages(Endpoint):
    @Operation("list_messages", query=PagedAfter, answer=page_of(Message), refusals=("not_seated",))
    def get(self, id: str, query: PagedAfter) -> Json:
        """As a seated player or the host, read the table talk in order."""
        if not self.scene(id).table.is_member(self.me.player):
            raise Refusal("not_seated", "Table talk is only for the people at the table.")
        rows = Row.objects.filter(match=id, number__gt=query.after).select_related("player")
        found = rows.filter(player__isnull=False).order_by("number")[: query.limit + 1]
        results = [_shown(row, row.player.name) for row in found if row.player]
        if len(results) <= query.limit:
            return self.page(results)
        return self.page(results[:-1], after=results[-2]["number"])

    @Operation(
        "post_message",
        body=NewMessage,
        answer=Message,
        status=201,
        refusals=("not_seated",),
        takes_idempotency_key=True,
    )
    def post(self, id: str, body: NewMessage) -> HttpResponse:
        """Say something to the table. It is not part of the match's history."""
        receipt = self.receipt()
        # Holding the player makes tries of one request take turns.
        with accounts.lock_player(self.me.player):
            if first := chat.said_before(id, receipt):
                response = respond(_shown(first, self.me.name), 201)
                response["Idempotent-Replay"] = "true"
                return response
            if not _may_speak(self.scene(id)):
                raise Refusal("not_seated", "Only a player with a seat can talk at this table.")
            MESSAGES.spend(self.me.player)
            return respond(_shown(chat.say(id, self.me.player, body.text, receipt), self.me.name), 201)


class OneMessage(Endpoint):
    @Operation("delete_message", status=204, refusals=("not_host",))
    def delete(self, id: str, message: str) -> None:
        """As its author, the host or staff, erase a message. Doing it twice is harmless."""
        table = self.scene(id).table
        rows = Row.objects.filter(match=id, id=message)
        if (row := rows.first()) is None:
            raise Refusal("not_found", "This match has no such message.")
        if row.player_id and self.me.player not in (row.player_id, table.host) and not self.me.is_staff:
            raise Refusal("not_host", "Only its author or the host can delete a message.")
        chat.erase(id, rows)


routes = [
    route("matches/<id:id>/messages", Messages),
    route("matches/<id:id>/messages/<id:message>", OneMessage),
]
