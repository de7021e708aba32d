"""A sentence for each event. `sealed` is None for a reader who may not see it."""

from collections.abc import Sequence

from games.engine.shapes import Event

from .events import BidDoubted, BidMade, CardDrawn, CardsCompared


def narrate(event: Event, names: Sequence[str]) -> str:
    match event:
        case CardDrawn():
            card = f"a {event.sealed.pearls}" if event.sealed else "a card"
            return f"{names[event.seat]} drew {card}."
        case CardsCompared():
            cards = f": {event.sealed.own} and {event.sealed.other}" if event.sealed else ""
            return f"{names[event.seat]} and {names[event.other]} compared their best cards{cards}."
        case BidMade():
            return f"{names[event.seat]} bid {event.pearls}."
        case BidDoubted():
            total, winner = sum(map(sum, event.hands)), names[event.winner]
            return f"{names[event.seat]} doubted. The total was {total}, so {winner} won the round."
    return "The deck was shuffled."
