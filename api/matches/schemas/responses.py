"""Matches, events and legal moves. `api.openapi.games` narrows each game's fields for the document."""

from typing import Annotated, Any, Literal, NotRequired

from pydantic import Field, WithJsonSchema
from typing_extensions import TypedDict

from api.http.schemas import Facts, Id, IsBot, Page, Time
from games.engine.commands import By
from games.engine.lifecycle import Origin, Visibility
from games.engine.shapes import Kind, Level, Shape
from games.engine.table import Status

MatchStep = Literal["join", "add_bot", "start", "resign", "rematch", "fork"]
SignedHead = Annotated[
    str, Field(description="A compact JWS of `match`, `version` and `head`. Check it with `GET /keys`.")
]


class Move(Shape):
    """A move of any game."""

    type: str


class SeatedPlayer(TypedDict):
    id: Id
    name: Annotated[str | None, Field(description="Null once the player has been erased.")]
    is_bot: IsBot


class Seat(TypedDict):
    seat: int
    kind: Kind
    player: SeatedPlayer | None
    level: Level | None
    resigned: bool
    label: Annotated[str, Field(description="What to call the seat. No two seats of a match have the same.")]
    held: Annotated[bool, Field(description="Whether it is kept for `player`, who has not taken it yet.")]
    removed: Annotated[bool, Field(description="Whether the host has removed its player.")]
    removable: Annotated[bool, Field(description="Whether the caller can free it or remove its player now.")]


class Outcome(TypedDict):
    winners: list[int]
    reason: str


class Publishing(TypedDict):
    waiting_for: Annotated[list[int], Field(description="The seats whose players have yet to agree.")]


class TakebackRequest(TypedDict):
    seat: Annotated[int, Field(description="Who asks to take back their move.")]
    waiting_for: Annotated[list[int], Field(description="The seats whose players have yet to agree.")]
    restores_version: Annotated[int, Field(description="The version whose position would be restored.")]
    text: Annotated[str, Field(description="The request, in sentences that you can show.")]


class ShareSummary(TypedDict):
    id: Id
    player: Annotated[Id, Field(description="Who made it.")]


class Summary(TypedDict):
    """A match without its state."""

    id: Id
    game: str
    rules: int
    engine: Annotated[
        int, Field(description="The version of the rules that all games share, such as seating.")
    ]
    status: Status
    version: Annotated[int, Field(description="How many events the log has.")]
    head: Annotated[str, Field(description="The hash of the last event.")]
    title: str | None
    description: str | None
    visibility: Visibility
    publishing: Annotated[Publishing | None, Field(description="Set while a request to publish it is open.")]
    code: Annotated[str | None, Field(description="The invite code, for the host and those who play.")]
    host: Id
    options: Annotated[Any, WithJsonSchema({"additionalProperties": True, "type": "object"})]
    max_seats: int
    turn_seconds: int | None
    seeded: bool
    rated: Annotated[bool, Field(description="Whether the result changes the players' ratings.")]
    queued: Annotated[bool, Field(description="Whether the queue chose the players.")]
    takebacks: Annotated[bool, Field(description="Whether players may agree to undo a move.")]
    takeback: Annotated[TakebackRequest | None, Field(description="Set while a request for one is open.")]
    seats: list[Seat]
    you: Annotated[int | None, Field(description="The caller's seat.")]
    invited: Annotated[bool, Field(description="Whether the caller is invited, and has yet to join.")]
    can: Annotated[list[MatchStep], Field(description="Those of `actions` that the first release had.")]
    actions: Annotated[
        list[str],
        Field(
            description="What the caller can do now: those in `can`, `claim`, `hand_over`, `chat`, `edit`, "
            "`takeback`, `decline_takeback`, "
            "`invite`, `decline_invitation`, "
            "`publish`, `unpublish` and more. Ignore those that you don't know."
        ),
    ]
    waiting_for: Annotated[list[int], Field(description="The seats whose move is awaited.")]
    deadline: Annotated[Time | None, Field(description="When the turn clock runs out.")]
    claimable_at: Annotated[
        Time | None,
        Field(description="From when a player who is not awaited can claim it from an absent one."),
    ]
    outcome: Outcome | None
    outcome_text: Annotated[str | None, Field(description="Who won and why, in a sentence.")]
    rematch: Annotated[Id | None, Field(description="The lobby that was opened for playing again.")]
    forked_from: Origin | None
    created_at: Time
    updated_at: Time


class LegalMove(TypedDict):
    move: Annotated[Any, Field(description="Post it as it is, once any empty text is filled in.")]
    label: Annotated[str, Field(description="What to write on its button.")]
    cost: Annotated[Any, Field(description="What the mover pays.")]
    preview: Annotated[Any, Field(description="What it leads to.")]


class Reason(TypedDict):
    """A move that is not legal now, and the problem that it would get."""

    move: Any
    code: str
    detail: Annotated[str, Field(description="A sentence that you can show to the player.")]
    facts: Facts


class LegalMoves(TypedDict):
    """The moves that the caller may make now."""

    game: str
    version: Annotated[int, Field(description="Send it as `expected_version` to move only in this position.")]
    moves: list[LegalMove]


class Match(Summary):
    """A match as the caller may see it."""

    tag: Annotated[str, Field(description="A digest of all the other fields. A patch names its base by it.")]
    signed_head: SignedHead
    shares: Annotated[
        list[ShareSummary],
        Field(description="The shares that work now. Only members see them."),
    ]
    state: Annotated[Any, Field(description="Null until the match starts.")]
    legal_moves: NotRequired[Annotated[list[LegalMove], Field(description="Only with `?legal_moves=true`.")]]
    reasons: NotRequired[Annotated[list[Reason], Field(description="Only with `?reasons=true`.")]]
    timeout_text: Annotated[
        str | None,
        Field(
            description="What happens if the turn clock runs out. Null without a clock, and after the end."
        ),
    ]


class PatchOperation(TypedDict):
    """One operation of a JSON Patch (RFC 6902)."""

    op: Literal["add", "remove", "replace"]
    path: Annotated[str, Field(description="A JSON Pointer into the match. It is never empty.")]
    value: NotRequired[Any]


class MatchPatch(TypedDict):
    """Turns the match whose `tag` is `base_tag` into the one whose `tag` is `tag`."""

    base_version: int
    base_tag: Annotated[str, Field(description="If your copy has another tag, fetch the match instead.")]
    version: int
    tag: str
    patch: list[PatchOperation]


class Command(TypedDict):
    """The request that caused an event, and who made it."""

    type: str
    by: By
    player: Id | None
    args: dict[str, Any]
    rules: int


class Event(TypedDict):
    """One event of a match's log."""

    match: Id
    version: int
    seat: int | None
    at: Annotated[
        str, Field(description="RFC 3339 in UTC with six decimals. It is hashed, so keep it as text.")
    ]
    command: Annotated[Command | None, Field(description="Set on the first event of each command.")]
    seal: Annotated[str | None, Field(description="The hash of `sealed`, which everyone sees.")]
    hash: str
    text: Annotated[str, Field(description="Narration of what the caller may know. It is not hashed.")]
    type: str
    data: Any
    sealed: Annotated[Any, Field(description="Null while it is withheld from the caller.")]


class MoveResult(TypedDict):
    """The events that a move caused, and the match as it stands now."""

    events: list[Event]
    signed_head: SignedHead
    match: NotRequired[
        Annotated[Match, Field(description="Left out with `Prefer: return=minimal`, or if there is `patch`.")]
    ]
    patch: NotRequired[
        Annotated[MatchPatch, Field(description="With `?patches=true`, except in the answer to a retry.")]
    ]


class SummaryPage(Page):
    results: list[Summary]


class EventPage(Page):
    results: list[Event]
