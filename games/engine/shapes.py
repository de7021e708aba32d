"""The base classes of moves, events, options and views."""

import unicodedata
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

_T = TypeVar("_T")


class _AddedMarker:
    """The metadata that `Added` puts on a field."""


# Marks a field that is newer than some stored matches, as in `rated: Added[bool] = False`. The log leaves the
# field out while it has its default, so that default must never change.
Added = Annotated[_T, _AddedMarker]


def is_added(field: FieldInfo) -> bool:
    """Whether this field of a shape is marked `Added`, and so may be missing from the log."""
    return _AddedMarker in field.metadata


def _holds_added(annotation: object) -> bool:
    return annotation is _AddedMarker or any(map(_holds_added, get_args(annotation)))


class Shape(BaseModel):
    """An immutable value. The same class validates it, documents it in OpenAPI and is passed to the rules."""

    model_config = ConfigDict(frozen=True, extra="forbid", json_schema_serialization_defaults_required=True)

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        for name, field in cls.model_fields.items():
            if is_added(field) and field.is_required():
                raise TypeError(f"{cls.__name__}.{name} is marked Added, so it needs a default.")
            if _holds_added(field.annotation):
                raise TypeError(f"{cls.__name__}.{name}: put Added around the whole type: Added[int | None].")


def _lowered(value: object) -> object:
    return value.strip().lower() if isinstance(value, str) else value


# For names that people type: Annotated[Literal["red", "green"], AnyCase].
AnyCase = BeforeValidator(_lowered)

Kind = Literal["human", "bot", "automaton"]
Level = Annotated[Literal["easy", "normal", "hard"], AnyCase]


def _normalized(value: object) -> object:
    if not isinstance(value, str):
        return value
    return unicodedata.normalize("NFC", value.replace("\r\n", "\n").replace("\r", "\n")).strip()


def _not_blank(text: str) -> str:
    if not text:
        raise ValueError("Write at least one character.")
    return text


# Use as Annotated[Text, Field(max_length=500)]. The length is counted after trimming. The schema states no
# minimum, because the list of legal moves offers moves whose text is still empty.
Text = Annotated[str, BeforeValidator(_normalized), AfterValidator(_not_blank)]


class Action(Shape):
    """The content of a command: a game's move, or one of the engine's actions, such as joining.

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
    """Something that happened. All fields except `type`, `seat` and `sealed` are the event's `data`.

    An event with a secret narrows `sealed` to a subclass of Sealed. Until the match has finished, only the
    seats that `is_readable_by` accepts see that part. The engine adds the salt.
    """

    type: str
    seat: int | None = None
    sealed: Any = None

    # True if the match still waits for the same decision after it. Then it does not restart the turn clock.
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
    """A well-formed command that the rules don't allow. `detail` is a sentence for the player.

    `facts` repeat what the sentence says as JSON values, for programs. They hold nothing that is hidden from
    the player.
    """

    def __init__(self, code: str, detail: str, **facts: object) -> None:
        super().__init__(detail)
        self.code = code
        self.detail = detail
        self.facts = facts
