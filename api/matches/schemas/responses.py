"""Matches, events and legal moves. `api.openapi.games` narrows each game's fields for the document."""

from typing import Annotated, Any, Literal

from pydantic import Field, WithJsonSchema
from pydantic.json_schema import SkipJsonSchema

from api.http.schemas import Id, Page, ResponseShape, Time, omitted_if_none
from games.engine.commands import By
from games.engine.lifecycle import Origin, Visibility
from games.engine.shapes import Kind, Level
from games.engine.table import Status

MatchStep = Literal["join", "add_bot", "start", "resign", "rematch", "fork"]


class Move(ResponseShape):
    """A move of any game."""

    type: str


class SeatedPlayer(ResponseShape):
    id: Id
    name: str | None = Field(description="Null once the player has been erased.")


class Seat(ResponseShape):
    seat: int
    kind: Kind
    player: SeatedPlayer | None
    level: Level | None
    resigned: bool
    label: str = Field(description="What to call the seat. No two seats of a match have the same.")
    held: bool = Field(description="Whether it is kept for `player`, who has not taken it yet.")
    removed: bool = Field(description="Whether the host has removed its player.")
    removable: bool = Field(description="Whether the caller can free it or remove its player now.")


class Outcome(ResponseShape):
    winners: list[int]
    reason: str


class Summary(ResponseShape):
    """A match without its state."""

    id: Id
    game: str
    rules: int
    engine: int = Field(description="The version of the rules that all games share, such as seating.")
    status: Status
    version: int = Field(description="How many events the log has.")
    head: str = Field(description="The hash of the last event.")
    visibility: Visibility
    code: str | None = Field(description="The invite code, for the host and those who play.")
    host: Id
    options: Annotated[Any, WithJsonSchema({"additionalProperties": True, "type": "object"})]
    max_seats: int
    turn_seconds: int | None
    seeded: bool
    seats: list[Seat]
    you: int | None = Field(description="The caller's seat.")
    invited: bool = Field(description="Whether this rematch or fork is waiting for the caller.")
    can: list[MatchStep] = Field(description="Those of `actions` that the first release had.")
    actions: list[str] = Field(
        description="What the caller can do now: the values of `can`, and `claim`, `hand_over` and `chat`. "
        "Ignore those that you don't know."
    )
    waiting_for: list[int] = Field(description="The seats whose move is awaited.")
    deadline: Time | None = Field(description="When the turn clock runs out.")
    claimable_at: Time | None = Field(
        description="From when a seated player who is not awaited can claim it from someone who is absent."
    )
    outcome: Outcome | None
    outcome_text: str | None = Field(description="Who won and why, in a sentence.")
    rematch: Id | None = Field(description="The lobby that was opened for playing again.")
    forked_from: Origin | None
    created_at: Time
    updated_at: Time


class LegalMove(ResponseShape):
    move: Any = Field(description="Post it as it is, once any empty text is filled in.")
    label: str = Field(description="What to write on its button.")
    cost: Any = Field(description="What the mover pays.")
    preview: Any = Field(description="What it leads to.")


class LegalMoves(ResponseShape):
    """What the caller may do now."""

    game: str
    version: int = Field(description="Send it as `expected_version` to move only in this position.")
    moves: list[LegalMove]


class Match(Summary):
    """A match as the caller may see it."""

    state: Any = Field(description="Null until the match starts.")
    legal_moves: list[LegalMove] | SkipJsonSchema[None] = omitted_if_none("Only with `?legal_moves=true`.")


class Command(ResponseShape):
    """What was asked for, and by whom."""

    type: str
    by: By
    player: Id | None
    args: dict[str, Any]
    rules: int


class Event(ResponseShape):
    """One event of a match's log."""

    match: Id
    version: int
    seat: int | None
    at: str = Field(description="RFC 3339 in UTC with six decimals. It is hashed, so keep it as text.")
    command: Command | None = Field(description="Set on the first event of each command.")
    seal: str | None = Field(description="The hash of `sealed`, which everyone sees.")
    hash: str
    text: str = Field(description="Narration of what the caller may know. It is not hashed.")
    type: str
    data: Any
    sealed: Any = Field(description="Null while it is withheld from the caller.")


class MoveResult(ResponseShape):
    """The events that a move caused, and the match as it stands now."""

    events: list[Event]
    match: Match | SkipJsonSchema[None] = omitted_if_none("Left out with `Prefer: return=minimal`.")


class SummaryPage(Page[Summary]):
    pass


class EventPage(Page[Event]):
    pass
