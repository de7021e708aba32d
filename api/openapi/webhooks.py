"""The requests that the server posts to the operator's URL."""

from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from api.http.operation import JSON
from api.http.schemas import Id, Time
from api.matches.schemas.responses import Outcome
from api.openapi.definitions import ref
from events.chain import Json


class _About(TypedDict):
    match: Id
    game: str
    version: int


class _Webhook(TypedDict):
    timestamp: Annotated[Time, Field(description="When the news arose.")]


class WebhookPlayer(_About):
    player: Id
    seat: Annotated[int | None, Field(description="Null if the player has no seat.")]


class WebhookTurn(_About):
    player: Id
    seat: int
    deadline: Annotated[Time | None, Field(description="Null without a turn clock.")]


class WebhookEnding(_About):
    players: Annotated[list[Id | None], Field(description="By seat. Null for a bot or an automaton.")]
    outcome: Outcome


class WebhookDeadline(WebhookPlayer):
    deadline: Time


class WebhookRequest(WebhookPlayer):
    request: Annotated[str, Field(description="`start`, `publish`, `takeback`, or a game's name for a vote.")]


class YourTurnWebhook(_Webhook):
    """The match has begun to wait for a person."""

    type: Literal["your_turn"]
    data: WebhookTurn


class MatchFinishedWebhook(_Webhook):
    """The match has ended."""

    type: Literal["match_finished"]
    data: WebhookEnding


class ClockLowWebhook(_Webhook):
    """A turn clock, the wait before a claim, or a world's playing time is about to run out."""

    type: Literal["clock_low"]
    data: WebhookDeadline


class InvitationWebhook(_Webhook):
    """A host has invited the player, or a rematch or a fork waits for them."""

    type: Literal["invitation"]
    data: WebhookPlayer


class RequestWebhook(_Webhook):
    """A vote or a request awaits the player."""

    type: Literal["request"]
    data: WebhookRequest


class ActivityWebhook(_Webhook):
    """There are new cards or messages since the player last looked."""

    type: Literal["activity"]
    data: WebhookPlayer


SHAPES: dict[str, type] = {
    "your_turn": YourTurnWebhook,
    "match_finished": MatchFinishedWebhook,
    "clock_low": ClockLowWebhook,
    "invitation": InvitationWebhook,
    "request": RequestWebhook,
    "activity": ActivityWebhook,
}
HEADERS = {
    "webhook-id": "The same in each attempt. Skip one that you have seen.",
    "webhook-timestamp": "The time of this attempt, in seconds since 1970.",
    "webhook-signature": "As Standard Webhooks specifies, with `TABLETOP_WEBHOOK_SECRET`.",
}
RESPONSES = {
    "200": {"description": "Any 2xx accepts it."},
    "410": {"description": "It is dropped, and the worker sends no more until it is restarted."},
    "default": {"description": "It is sent again later. `Retry-After` pauses all webhooks."},
}


def described() -> Json:
    parameters = [
        {"name": name, "in": "header", "required": True, "description": about, "schema": {"type": "string"}}
        for name, about in HEADERS.items()
    ]
    return {
        kind: {
            "post": {
                "operationId": f"on_{kind}",
                "tags": ["webhooks"],
                "summary": (shape.__doc__ or "").removesuffix("."),
                "parameters": parameters,
                "requestBody": {"required": True, "content": {JSON: {"schema": ref(shape.__name__)}}},
                "responses": RESPONSES,
                "security": [],
            }
        }
        for kind, shape in SHAPES.items()
    }
