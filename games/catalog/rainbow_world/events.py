"""What the log records of a Rainbow World."""

from typing import Literal

from pydantic import Field

from games.catalog.rainbow_world.candy import Color
from games.engine.shapes import Event, TextEvent


class FactWritten(TextEvent):
    """A fact started a stack, which has the card's number."""

    type: Literal["fact_written"] = "fact_written"
    seat: int
    card: int


class EventCardWritten(TextEvent):
    """A seat ate a candy and covered a card."""

    type: Literal["event_card_written"] = "event_card_written"
    seat: int
    card: int
    color: Color
    covers: int
    stack: int


class CandyAwarded(Event):
    """A seat drew a candy from the bowl for a card's author."""

    type: Literal["candy_awarded"] = "candy_awarded"
    seat: int
    card: int
    author: int = Field(description="The seat that got the candy.")
    color: Color


class StacksMerged(Event):
    """An event card buried the top card of a second stack, and the two stacks became one."""

    type: Literal["stacks_merged"] = "stacks_merged"
    seat: int
    card: int
    under: int
    stack: int = Field(description="The number that the merged stack keeps.")
    absorbed: int = Field(description="The number of the stack that slid beneath.")


class TopicSet(TextEvent):
    """A stack was filed under a topic."""

    type: Literal["topic_set"] = "topic_set"
    seat: int
    stack: int


class TopicCleared(Event):
    """A stack lost its topic."""

    type: Literal["topic_cleared"] = "topic_cleared"
    seat: int
    stack: int


class CardWithdrawn(Event):
    """The author took back the newest card."""

    type: Literal["card_withdrawn"] = "card_withdrawn"
    seat: int
    card: int
    color: Color | None = Field(description="The candy that went back to the author, for an event card.")
    uncovered: int | None = Field(description="The card that is true again, for an event card.")


class PlayPaused(TextEvent):
    """A seat stopped play for a discussion. The text is its reason."""

    type: Literal["play_paused"] = "play_paused"
    seat: int
    card: int | None


class ResumeVoted(Event):
    """A seat voted to go on."""

    type: Literal["resume_voted"] = "resume_voted"
    seat: int


class PlayResumed(Event):
    """The vote to go on was carried."""

    type: Literal["play_resumed"] = "play_resumed"
    unanimous: bool = Field(description="If not, a majority waited `vote_seconds` for the rest.")


class SatisfactionVoted(Event):
    """A seat voted to end the match, or took that vote back."""

    type: Literal["satisfaction_voted"] = "satisfaction_voted"
    seat: int
    value: bool


class EndVoteCarried(Event):
    """More than half the seats were satisfied, and had waited `vote_seconds` for the rest."""

    type: Literal["end_vote_carried"] = "end_vote_carried"


class PlayingTimeEnded(Event):
    """The match's `minutes` were up."""

    type: Literal["playing_time_ended"] = "playing_time_ended"


EVENTS = (
    FactWritten,
    EventCardWritten,
    CandyAwarded,
    StacksMerged,
    TopicSet,
    TopicCleared,
    CardWithdrawn,
    PlayPaused,
    ResumeVoted,
    PlayResumed,
    SatisfactionVoted,
    EndVoteCarried,
    PlayingTimeEnded,
)
