"""The engine's own commands and events, which the matches of every game have."""

from typing import Annotated, Any, Literal

from pydantic import Field

from games.engine import takeback_events
from games.engine.game import by_type
from games.engine.shapes import Action, Added, AnyCase, Event, Kind, Level, Sealed, Shape, TextEvent

Visibility = Annotated[Literal["private", "public"], AnyCase]


class Origin(Shape):
    """The event of another match that a fork branches from."""

    match: str
    version: int
    hash: str


class Reservation(Shape):
    """A seat of a rematch or a fork, and whom it is for. With neither a player nor a level, it is open."""

    player: str | None = None
    level: Level | None = Field(None, description="Set for a bot's seat.")
    resigned: bool = Field(False, description="Whether the seat is out of play in the fork's position.")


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
    lineup: Added[tuple[Reservation, ...]] = ()
    watchers: Added[tuple[str, ...]] = ()
    removed: Added[tuple[str, ...]] = ()
    changed_options: Added[tuple[str, ...]] = ()
    rated: Added[bool] = False
    takebacks: Added[bool] = False
    queued: Added[bool] = False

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
    seat: Added[int | None] = None


class RemoveSeat(Action):
    type: Literal["remove_seat"] = "remove_seat"
    seat: int


class Start(Action):
    type: Literal["start"] = "start"
    entropy: str | None = None


class Resign(Action):
    type: Literal["resign"] = "resign"


class HandOver(Action):
    """The person in `seat` becomes the host. Without a seat, the host is gone, and the next person does."""

    type: Literal["hand_over"] = "hand_over"
    seat: Added[int | None] = None


class Claim(Action):
    """Resign the seat that everyone has waited for or, in a lobby, replace the host."""

    type: Literal["claim"] = "claim"
    # The server's setting, which the log must hold for the claim to be verified.
    idle_seconds: int = Field(ge=1)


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
    lineup: Added[tuple[Reservation, ...]] = Field((), description="The seats of a rematch or a fork.")
    watchers: Added[tuple[str, ...]] = Field((), description="Who watched the earlier match without a seat.")
    removed: Added[tuple[str, ...]] = Field((), description="Who was removed from the earlier match.")
    changed_options: Added[tuple[str, ...]] = Field((), description="The options that a fork has set anew.")
    rated: Added[bool] = Field(False, description="Whether the result changes the players' ratings.")
    takebacks: Added[bool] = Field(False, description="Whether players may agree to undo a move.")
    queued: Added[bool] = Field(False, description="Whether the queue chose the players.")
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
    again: Added[bool] = Field(False, description="Whether the player had left this seat.")


class SeatVacated(Event):
    """A seat was given up. Those after it moved up, unless `seat_stays`."""

    type: Literal["seat_vacated"] = "seat_vacated"
    seat: int
    player: str | None
    removed: bool = Field(description="Whether the host or staff removed it.")
    was_held: Added[bool] = Field(False, description="Whether it was only being held for the player.")
    seat_stays: Added[bool] = Field(False, description="Whether it keeps its number, as in a fork.")
    by_staff: Added[bool] = Field(False, description="Whether staff removed it, and not the host.")


class HostChanged(Event):
    """Another person became the host."""

    type: Literal["host_changed"] = "host_changed"
    host: str
    reason: Added[str] = Field("left", description="`left`, `handed_over`, `claimed`, or `removed` by staff.")


class MatchStarted(Event):
    """Play began."""

    type: Literal["match_started"] = "match_started"
    entropy: str | None = None


class SeatResigned(Event):
    """A person stopped playing."""

    type: Literal["seat_resigned"] = "seat_resigned"
    seat: int
    reason: Literal["resigned", "removed", "timeouts"]
    claimed: Added[bool] = Field(False, description="Whether another player claimed it after a long wait.")
    by_staff: Added[bool] = Field(False, description="Whether staff removed it, and not the host.")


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
        Claim,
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

COMMANDS_2 = COMMANDS_1 | by_type(takeback_events.COMMANDS)
EVENTS_2 = EVENTS_1 | by_type(takeback_events.EVENTS)

# The types of all engine versions together. Where versions share a type, this has the newest shape, which
# must be able to read the older ones.
COMMANDS = {**COMMANDS_2}
EVENTS = {**EVENTS_2}

ENDINGS = {
    "resignation": "All other seats resigned.",
    "abandoned": "Nobody was left to play.",
    "ended_by_host": "The host ended the match.",
    "ended_by_staff": "Staff removed the host, and no person was playing.",
    "expired": "The lobby was closed after 30 days without a change.",
}
