"""Describes each event in one sentence."""

from collections.abc import Sequence

from games.catalog.rainbow_world import events
from games.catalog.rainbow_world.options import CandyNames
from games.engine.shapes import Event, TextEvent
from games.engine.text import isolated


def narrate(event: Event, names: Sequence[str], candies: CandyNames) -> str:
    if event.seat is not None:
        return f"{names[event.seat]} {_seat_phrase(event, names, candies)}"
    match event:
        case events.PlayResumed(unanimous=True):
            return "Everyone was ready, and play went on."
        case events.PlayResumed():
            return "More than half the table was ready and had waited long enough, so play went on."
        case events.EndVoteCarried():
            return "More than half the table was satisfied and had waited long enough."
    return "The agreed playing time was over."


def _seat_phrase(event: Event, names: Sequence[str], candies: CandyNames) -> str:
    match event:
        case events.FactWritten():
            return f"wrote card {event.card}, a fact{_quoted_text(event)}"
        case events.EventCardWritten():
            candy, text = isolated(candies.of(event.color)), _quoted_text(event)
            return f"ate one {candy} candy and covered card {event.covers} with card {event.card}{text}"
        case events.CandyAwarded():
            candy = isolated(candies.of(event.color))
            return f"gave {names[event.author]} one {candy} candy for card {event.card}."
        case events.StacksMerged():
            return f"slid stack {event.absorbed} beneath card {event.card}, which buried card {event.under}."
        case events.TopicSet():
            return f"gave stack {event.stack} a topic{_quoted_text(event)}"
        case events.TopicCleared():
            return f"cleared the topic of stack {event.stack}."
        case events.CardWithdrawn(uncovered=None):
            return f"withdrew card {event.card}."
        case events.CardWithdrawn():
            return f"withdrew card {event.card}, so card {event.uncovered} is true again."
        case events.PlayPaused():
            return f"paused play{f' over card {event.card}' if event.card else ''}{_quoted_text(event)}"
        case events.SatisfactionVoted():
            return "voted to end the match." if event.value else "wanted to keep playing."
        case events.CardAmended():
            return f"amended card {event.card}{_quoted_text(event)}"
        case events.StacksUnmerged():
            return f"undid a merge under card {event.card}, so card {event.under} is true again."
    return "voted to go on."


def _quoted_text(event: TextEvent) -> str:
    return f": “{isolated(event.sealed.text)}”" if event.sealed else " (text withheld)."
