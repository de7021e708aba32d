"""The base classes of all that crosses the wire: moves, events, options and views."""

import unicodedata
from typing import Annotated, Any, ClassVar, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field


class Shape(BaseModel):
    """One class validates a value, documents it in OpenAPI and is what the rules receive."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_serialization_defaults_required=True)


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


# For names that people type: Annotated[Literal["red", "green"], AnyCase].
AnyCase = BeforeValidator(_lowered)

Kind = Literal["human", "bot", "automaton"]
Level = Annotated[Literal["easy", "normal", "hard"], AnyCase]


def _tidied(value: object) -> object:
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFC", value.replace("\r\n", "\n").replace("\r", "\n")).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("Write at least one character.")
    return text


# Use as Annotated[Text, Field(max_length=500)]. The length is counted after tidying. The schema states no
# minimum, because the list of legal moves offers moves whose text is still empty.
Text = Annotated[str, BeforeValidator(_tidied), AfterValidator(_not_blank)]


class Action(Shape):
    """What a command asks for: a game's move, or a step in the life of a match.

    The fields named below are kept out of the command's `args`. The command's first event must seal them.
    """

    type: str

    # Fields that the first event's `sealed` holds under the same names.
    secrets: ClassVar[tuple[str, ...]] = ()
    # The field that the first event, a TextEvent, holds as `sealed.text`. No rule may depend on its words.
    free_text: ClassVar[str | None] = None


class Move(Action):
    """A move in a game. Its first event carries the mover's seat."""

    # Whether a seat may make it when the match is not waiting for that seat.
    any_time: ClassVar[bool] = False


class Sealed(Shape):
    """The part of an event that may have to be withheld."""

    salt: str = Field(
        "", description="16 random bytes in hex, so that nobody can guess the rest from the seal."
    )


class Event(Shape):
    """Something that happened. Its fields, `type`, `seat` and `sealed` aside, are the event's `data`.

    An event with a secret narrows `sealed` to a subclass of Sealed. Until the match has finished, only the
    seats that `is_readable_by` accepts see that part. The engine adds the salt.
    """

    type: str
    seat: int | None = None
    sealed: Any = None

    # Whether it leaves the awaited decision as it was, and so does not restart the turn clock.
    aside: ClassVar[bool] = False

    def is_readable_by(self, seat: int) -> bool:
        """Whether this seat may read `sealed` during the match. Override it to share or hide a secret."""
        return seat == self.seat


class FreeText(Sealed):
    """Words that a person wrote."""

    text: str


class TextEvent(Event):
    """An event whose sealed part every reader sees, until someone redacts it."""

    sealed: FreeText | None = None


class Refusal(Exception):
    """A well-formed command that the rules don't allow. `detail` is a sentence for the player."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
