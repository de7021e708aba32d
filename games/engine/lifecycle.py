"""The engine's own commands and events, which the matches of every game have."""

from typing import Annotated, Any, Literal

from pydantic import Field

from games.engine.game import by_type
from games.engine.shapes import Action, Added, AnyCase, Event, Kind, Level, Sealed, Shape, TextEvent

Visibility = Annotated[Literal["private", "public"], AnyCase]


class Origin(Shape):
    """The event of another match that a fork branches from."""

    match: str
    version: int
    hash: str


class Create(Action):
    type: Literal["create"] = "create"
    game: str
    options: dict[str, Any] = {}
    max_seats: int
    bots: tuple[Level, ...] = ()
    visibility: Visibility = "private"
    turn_seconds: int | None = None
    play: bool = True
    seed: str
    seeded: bool = False
    invited: tuple[str, ...] = ()
    forked_from: Origin | None = None

    secrets = ("seed",)


class CopyText(Action):
    type: Literal["copy_text"] = "copy_text"
    source_version: int
    text: str | None

    free_text = "text"


class SetPosition(Action):
    type: Literal["set_position"] = "set_position"
    position: str


class Join(Action):
    type: Literal["join"] = "join"
    entropy: str | None = None


class AddBot(Action):
    type: Literal["add_bot"] = "add_bot"
    level: Level


class RemoveSeat(Action):
    type: Literal["remove_seat"] = "remove_seat"
    seat: int


class Start(Action):
    type: Literal["start"] = "start"
    entropy: str | None = None


class Resign(Action):
    type: Literal["resign"] = "resign"


class HandOver(Action):
    """A host without a seat leaves, and a seated person becomes the host."""

    type: Literal["hand_over"] = "hand_over"


class AutomatonStep(Action):
    type: Literal["automaton_step"] = "automaton_step"


class RingAlarm(Action):
    """The time that `Game.alarm` gave has come."""

    type: Literal["ring_alarm"] = "ring_alarm"


class Redact(Action):
    type: Literal["redact"] = "redact"
    version: int


class OfferRematch(Action):
    type: Literal["offer_rematch"] = "offer_rematch"
    rematch: str


class Seed(Sealed):
    seed: str = Field(description="32 bytes in hex, from which all dice are derived.")


class MatchCreated(Event):
    """A lobby opened. The seal commits the server to its dice."""

    type: Literal["match_created"] = "match_created"
    game: str
    rules: int
    options: dict[str, Any]
    max_seats: int
    visibility: Visibility
    turn_seconds: int | None
    seeded: bool
    host: str
    invited: tuple[str, ...] = Field(description="Former players, who may join by the match's id.")
    forked_from: Origin | None
    engine: Added[int] = Field(1, description="The engine version. It is left out when it is 1.")
    sealed: Seed | None = None


class TextCopied(TextEvent):
    """A fork copied free text from the match that it branches from."""

    type: Literal["text_copied"] = "text_copied"
    source_version: int


class PositionSet(Event):
    """A fork recorded the position that it starts from."""

    type: Literal["position_set"] = "position_set"
    position: str = Field(
        description="The game's own state as JSON text. Clients read `match.state` instead."
    )


class SeatTaken(Event):
    """A person, a bot or an automaton took a seat."""

    type: Literal["seat_taken"] = "seat_taken"
    seat: int
    kind: Kind
    player: str | None = None
    level: Level | None = None
    entropy: str | None = None


class SeatVacated(Event):
    """A seat left the lobby, and those after it moved up."""

    type: Literal["seat_vacated"] = "seat_vacated"
    seat: int
    player: str | None
    removed: bool = Field(description="Whether the host removed it.")


class HostChanged(Event):
    """The host left, and the next person became the host."""

    type: Literal["host_changed"] = "host_changed"
    host: str


class MatchStarted(Event):
    """Play began."""

    type: Literal["match_started"] = "match_started"
    entropy: str | None = None


class SeatResigned(Event):
    """A person stopped playing."""

    type: Literal["seat_resigned"] = "seat_resigned"
    seat: int
    reason: Literal["resigned", "removed", "timeouts"]


class MatchFinished(Event):
    """The match ended, and everyone may now read its secrets."""

    type: Literal["match_finished"] = "match_finished"
    winners: tuple[int, ...]
    reason: str


class TextRedacted(Event):
    """An earlier event's free text is withheld from now on."""

    type: Literal["text_redacted"] = "text_redacted"
    redacted_version: int


class RematchOffered(Event):
    """A lobby opened for a rematch."""

    type: Literal["rematch_offered"] = "rematch_offered"
    rematch: str


COMMANDS_1: dict[str, type[Action]] = by_type(
    [
        Create,
        CopyText,
        SetPosition,
        Join,
        AddBot,
        RemoveSeat,
        Start,
        Resign,
        HandOver,
        AutomatonStep,
        RingAlarm,
        Redact,
        OfferRematch,
    ]
)

EVENTS_1: dict[str, type[Event]] = by_type(
    [
        MatchCreated,
        TextCopied,
        PositionSet,
        SeatTaken,
        SeatVacated,
        HostChanged,
        MatchStarted,
        SeatResigned,
        MatchFinished,
        TextRedacted,
        RematchOffered,
    ]
)

# The types of all engine versions together. Where versions share a type, this has the newest shape, which
# must be able to read the older ones.
COMMANDS = {**COMMANDS_1}
EVENTS = {**EVENTS_1}

ENDINGS = {
    "resignation": "All other seats resigned.",
    "abandoned": "Nobody was left to play.",
}
