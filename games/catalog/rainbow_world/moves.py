"""The moves that a player can send. There are no turns, so any seat may move at any time."""

from typing import Annotated, Literal

from pydantic import Field, StrictBool, StrictInt

from games.catalog.rainbow_world.candy import Color
from games.engine.shapes import AnyCase, Move, Text

MAX_TEXT_LENGTH = 500
MAX_TOPIC_LENGTH = 60

Number = Annotated[StrictInt, Field(ge=0, le=2**31 - 1)]


class WriteFact(Move):
    """Write a new fact about the world on a card, which starts a new stack."""

    type: Literal["write_fact"] = "write_fact"
    text: Text = Field(max_length=MAX_TEXT_LENGTH)

    any_time = True
    free_text = "text"


class WriteEvent(Move):
    """Spend a candy to cover a stack's top card with an event card, which replaces it as true."""

    type: Literal["write_event"] = "write_event"
    text: Text = Field(max_length=MAX_TEXT_LENGTH)
    color: Annotated[Color, AnyCase] = Field(description="The candy to eat, which sets the theme.")
    covers: Number = Field(description="The number of the top card that stops being true.")

    any_time = True
    free_text = "text"


class Award(Move):
    """Give a card's author a random candy from the bowl."""

    type: Literal["award"] = "award"
    card: Number

    any_time = True


class Merge(Move):
    """Merge another stack under an event card that also changed that stack."""

    type: Literal["merge"] = "merge"
    card: Number = Field(description="The event card that stays on top.")
    under: Number = Field(description="The top card of the other stack. It must be the older of the two.")

    any_time = True


class SetTopic(Move):
    """Set or clear a stack's topic. Topics group related stacks."""

    type: Literal["set_topic"] = "set_topic"
    stack: Number
    topic: Annotated[Text, Field(max_length=MAX_TOPIC_LENGTH)] | None = Field(description="`null` clears it.")

    any_time = True
    free_text = "topic"


class Withdraw(Move):
    """Take back the newest card on the table, if you wrote it."""

    type: Literal["withdraw"] = "withdraw"
    card: Number

    any_time = True


class Pause(Move):
    """Stop play for a discussion."""

    type: Literal["pause"] = "pause"
    reason: Text = Field(max_length=MAX_TEXT_LENGTH)
    card: Number | None = Field(None, description="The card in dispute, if there is one.")

    any_time = True
    free_text = "reason"


class Resume(Move):
    """Vote to resume play after a pause."""

    type: Literal["resume"] = "resume"

    any_time = True


class Satisfied(Move):
    """Vote to end the match, or take that vote back."""

    type: Literal["satisfied"] = "satisfied"
    value: StrictBool

    any_time = True


class Amend(Move):
    """Correct the text of a card that you wrote. It needs the option `corrections`, and is never listed."""

    type: Literal["amend"] = "amend"
    card: Number
    text: Text = Field(max_length=MAX_TEXT_LENGTH)

    any_time = True
    free_text = "text"


class Unmerge(Move):
    """Undo a merge. It needs the option `corrections`, and is never listed."""

    type: Literal["unmerge"] = "unmerge"
    card: Number = Field(description="The event card that the stack was merged under.")
    under: Number = Field(description="The card that the merge buried, which becomes true again.")

    any_time = True


MOVES = (WriteFact, WriteEvent, Award, Merge, SetTopic, Withdraw, Pause, Resume, Satisfied, Amend, Unmerge)
