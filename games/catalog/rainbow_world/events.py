"""The events of a match."""

from typing import Literal

from pydantic import Field

from games.catalog.rainbow_world.candy import Color
from games.engine.shapes import Event, TextEvent


class FactWritten(TextEvent):
    """A seat wrote a fact, which started a stack. The stack has the same number as the card."""

    type: Literal["fact_written"] = "fact_written"
    seat: int
    card: int


class EventCardWritten(TextEvent):
    """A seat spent a candy and wrote an event card, which covers the card `covers`."""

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
    absorbed: int = Field(description="The number of the stack that was merged into `stack`.")


class TopicSet(TextEvent):
    """A seat set a stack's topic. The text is the topic."""

    type: Literal["topic_set"] = "topic_set"
    seat: int
    stack: int


class TopicCleared(Event):
    """A seat cleared a stack's topic."""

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


class CardAmended(TextEvent):
    """The author corrected a card. The text is the card's new text."""

    type: Literal["card_amended"] = "card_amended"
    seat: int
    card: int


class StacksUnmerged(Event):
    """A seat undid a merge, so the card `under` is true again."""

    type: Literal["stacks_unmerged"] = "stacks_unmerged"
    seat: int
    card: int
    under: int
    stack: int = Field(description="The number of the stack that is separate again.")


class PlayPaused(TextEvent):
    """A seat stopped play for a discussion. The text is its reason."""

    type: Literal["play_paused"] = "play_paused"
    seat: int
    card: int | None


class ResumeVoted(Event):
    """A seat voted to resume play."""

    type: Literal["resume_voted"] = "resume_voted"
    seat: int


class PlayResumed(Event):
    """The vote to resume passed, and the pause ended."""

    type: Literal["play_resumed"] = "play_resumed"
    unanimous: bool = Field(description="If false, a majority passed the vote after `vote_seconds`.")


class SatisfactionVoted(Event):
    """A seat voted to end the match, or took that vote back."""

    type: Literal["satisfaction_voted"] = "satisfaction_voted"
    seat: int
    value: bool


class EndVoteCarried(Event):
    """The vote to end passed: it had a majority, and had been open for `vote_seconds`."""

    type: Literal["end_vote_carried"] = "end_vote_carried"


class PlayingTimeEnded(Event):
    """The playing time set by the `minutes` option ran out."""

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
    CardAmended,
    StacksUnmerged,
)
