"""What routes answer, as the schema documents it. The unions are made from the catalog."""

from collections.abc import Iterable
from datetime import datetime
from functools import cache
from typing import Annotated, Any, Literal, Union
from uuid import UUID

from pydantic import BaseModel, ConfigDict, Field, RootModel, create_model

from api.shapes.queries import MatchStatus
from games import catalog
from games.engine import lifecycle, shapes
from games.engine.commands import By
from games.engine.game import AnyGame
from games.engine.shapes import Kind, Level, Shape


class Answer(Shape):
    """A field with a default may be left out."""

    model_config = ConfigDict(defer_build=True, json_schema_serialization_defaults_required=False)


class Whole(Shape):
    """Every field is always sent."""

    model_config = ConfigDict(defer_build=True)


def union(name: str, tag: str, members: Iterable[type[BaseModel]], doc: str) -> type[BaseModel]:
    tagged = Annotated[Union[tuple(members)], Field(discriminator=tag)]  # type: ignore[valid-type]  # noqa: UP007
    return type(
        name,
        (RootModel,),
        {
            "__annotations__": {"root": tagged},
            "__doc__": doc,
            "__module__": __name__,
            "model_config": ConfigDict(defer_build=True),
        },
    )


@cache
def page_of(item: type[BaseModel]) -> type[Answer]:
    return create_model(
        f"{item.__name__}Page",
        __base__=Answer,
        results=(list[item], ...),  # type: ignore[valid-type]
        next=(str | None, Field(description="The URL of the next page.")),
    )


def _title(game: AnyGame) -> str:
    return game.id.title().replace("-", "")


class Empty(Answer):
    """An object without fields."""


class Player(Answer):
    id: UUID
    name: str
    is_staff: bool


class NewPlayer(Player):
    token: str = Field(description="Shown only now.")


class Token(Answer):
    id: UUID
    label: str | None
    created_at: datetime
    current: bool = Field(description="Whether this request was made with it.")


class IssuedToken(Token):
    token: str = Field(description="Shown only now.")


class StreamTicket(Answer):
    ticket: str
    expires_at: datetime


class Game(Answer):
    id: str
    name: str
    summary: str
    credit: str
    rules: int
    min_seats: int
    max_seats: int
    cooperative: bool
    has_automata: bool
    bot_levels: list[Level]


class GameDetailBase(Game):
    options_schema: dict[str, Any] = Field(description="A JSON Schema of a match's `options`.")
    refusals: dict[str, str] = Field(description="What each of the game's own error codes means.")
    endings: dict[str, str] = Field(description="What each `outcome.reason` means.")


class SeatedPlayer(Answer):
    id: UUID
    name: str | None = Field(description="Null once the player has been erased.")


Step = Literal["join", "add_bot", "start", "resign", "rematch", "fork"]


class Seat(Answer):
    seat: int
    kind: Kind
    player: SeatedPlayer | None
    level: Level | None
    resigned: bool


class Outcome(Answer):
    winners: list[int]
    reason: str


class Summary(Answer):
    """A match without its state."""

    id: UUID
    game: str
    rules: int
    status: MatchStatus
    version: int = Field(description="How many events the log has.")
    head: str = Field(description="The hash of the last event.")
    visibility: lifecycle.Visibility
    code: str | None = Field(description="The invite code, for the host and those who play.")
    host: UUID
    options: dict[str, Any]
    max_seats: int
    turn_seconds: int | None
    seeded: bool
    seats: list[Seat]
    you: int | None = Field(description="The caller's seat.")
    can: list[Step] = Field(description="The steps that are open to the caller now.")
    waiting_for: list[int] = Field(description="The seats whose move is awaited.")
    deadline: datetime | None = Field(description="When the turn clock runs out.")
    outcome: Outcome | None
    rematch: UUID | None = Field(description="The lobby that was opened for playing again.")
    forked_from: lifecycle.Origin | None
    created_at: datetime
    updated_at: datetime


class Command(Answer):
    """What was asked for, and by whom."""

    type: str
    by: By
    player: UUID | None
    args: dict[str, Any]
    rules: int


class EventBase(Answer):
    match: UUID
    version: int
    seat: int | None
    at: str = Field(description="RFC 3339 in UTC with six decimals. It is hashed, so keep it as text.")
    command: Command | None = Field(description="Set on the first event of each command.")
    seal: str | None = Field(description="The hash of `sealed`, which everyone sees.")
    hash: str
    text: str = Field(description="Narration of what the caller may know. It is not hashed.")


def _event(shape: type[shapes.Event]) -> type[Answer]:
    fields: dict[str, Any] = {name: (field.annotation, field) for name, field in shape.model_fields.items()}
    tag, seat, sealed = (fields.pop(name)[0] for name in ("type", "seat", "sealed"))
    return create_model(
        f"{shape.__name__}Event",
        __base__=EventBase,
        __doc__=shape.__doc__,
        type=(tag, ...),
        seat=(seat, ...),
        data=(create_model(f"{shape.__name__}Data", __base__=Whole, **fields), ...),
        sealed=_part(None if sealed is Any else sealed, "Null while it is withheld from the caller."),
    )


def _part(shape: Any, description: str) -> tuple[Any, Any]:
    """A field that may be null. Several generators fail on one whose only type is null."""
    if shape is None:
        return Empty | None, Field(description="Always null.")
    return shape | None, Field(description=description)


GAMES = list(catalog.current().values())
MOVES = {name: shape for game in catalog.all_versions() for name, shape in game.move_types.items()}
EVENTS = lifecycle.EVENTS | {
    name: shape for game in catalog.all_versions() for name, shape in game.event_types.items()
}

Move = union("Move", "type", MOVES.values(), "A move of any game.")
Event = union("Event", "type", map(_event, EVENTS.values()), "One event of a match's log.")


def _tag(game: AnyGame) -> Any:
    """The field that tells this game's member of a union from the others."""
    return Literal[game.id], ...


@cache
def _legal_moves(game: AnyGame) -> Any:
    """The type of a list of one game's legal moves."""
    one = create_model(
        f"{_title(game)}LegalMove",
        __base__=Answer,
        move=(Move, Field(description="Post it as it is, once any empty text is filled in.")),
        label=(str, Field(description="What to write on its button.")),
        cost=_part(game.cost_shape, "What the mover pays."),
        preview=_part(game.preview_shape, "What it leads to."),
    )
    return list[one]


def _offer(game: AnyGame) -> type[Answer]:
    return create_model(
        f"{_title(game)}LegalMoves",
        __base__=Answer,
        game=_tag(game),
        version=(int, Field(description="Send it as `expected_version` to move only in this position.")),
        moves=(_legal_moves(game), ...),
    )


def _match(game: AnyGame) -> type[Answer]:
    return create_model(
        f"{_title(game)}Match",
        __base__=Summary,
        __doc__=f"A match of {game.name}.",
        game=_tag(game),
        options=(game.options_shape, ...),
        state=_part(game.view_shape, "Null until the match starts."),
        legal_moves=(_legal_moves(game), Field([], description="Only with `?legal_moves=true`.")),
    )


def _detail(game: AnyGame) -> type[Answer]:
    return create_model(
        f"{_title(game)}Game",
        __base__=GameDetailBase,
        id=_tag(game),
        components=(type(game.components), ...),
    )


Match = union("Match", "game", map(_match, GAMES), "A match as the caller may see it.")
GameDetail = union("GameDetail", "id", map(_detail, GAMES), "A game, with all that it takes to draw it.")
LegalMoves = union("LegalMoves", "game", map(_offer, GAMES), "What the caller may do now.")
MoveResult = create_model(
    "MoveResult",
    __base__=Answer,
    __doc__="The events that a move caused, and the match as it stands now.",
    events=(list[Event], ...),  # type: ignore[valid-type]
    match=(Match, Field(None, description="Left out with `Prefer: return=minimal`.")),
)
