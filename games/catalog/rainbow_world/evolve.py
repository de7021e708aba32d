"""Applies an event or a resignation to the state."""

from msgspec.structs import replace

from games.catalog.rainbow_world import candy, events
from games.catalog.rainbow_world.cards import Card, Cards
from games.catalog.rainbow_world.state import Discussion, EarlierText, Vote, World
from games.engine.game import Stamp
from games.engine.shapes import Event


def evolve(world: World, event: Event, stamp: Stamp) -> World:
    match event:
        case events.FactWritten():
            return _written(world, Card(event.card, event.seat, stamp.version, stack=event.card))
        case events.EventCardWritten():
            return _covered(world, event, stamp.version)
        case events.CandyAwarded():
            return _awarded(world, event)
        case events.StacksMerged():
            return _merged(world, event, stamp.version)
        case events.TopicSet():
            return _with_topic(world, event.stack, stamp.version)
        case events.TopicCleared():
            return _with_topic(world, event.stack, None)
        case events.CardWithdrawn():
            return _withdrawn(world, event)
        case events.CardAmended():
            return _amended(world, event.card, stamp.version)
        case events.StacksUnmerged():
            return replace(world, cards=_uncovered(world.cards, event.under))
    return _evolve_pause_or_ending(world, event, stamp)


def _evolve_pause_or_ending(world: World, event: Event, stamp: Stamp) -> World:
    match event:
        case events.PlayPaused():
            return replace(world, pause=Discussion(event.seat, stamp.version, event.card))
        case events.ResumeVoted() if world.pause:
            vote = world.pause.to_resume.joined_by(event.seat, stamp.at)
            return replace(world, pause=replace(world.pause, to_resume=vote))
        case events.PlayResumed():
            return replace(world, pause=None)
        case events.SatisfactionVoted(value=True):
            return replace(world, to_end=world.to_end.joined_by(event.seat, stamp.at))
        case events.SatisfactionVoted():
            return replace(world, to_end=world.to_end.without(event.seat))
        case events.EndVoteCarried():
            return replace(world, ended_by_clock="satisfied")
        case events.PlayingTimeEnded():
            return replace(world, ended_by_clock="out_of_time")
    return world


def _written(world: World, card: Card) -> World:
    return replace(
        world,
        cards=world.cards.put(card),
        cards_left=world.cards_left - 1,
        last_writer=card.seat,
        withdrawable=card.number,
        to_end=Vote(),
    )


def _covered(world: World, event: events.EventCardWritten, version: int) -> World:
    buried = replace(world.cards[event.covers], buried_by=event.card, buried_at=version)
    world = _add_candy(replace(world, cards=world.cards.put(buried)), event.seat, event.color, -1)
    return _written(world, Card(event.card, event.seat, version, event.stack, event.color, event.covers))


def _awarded(world: World, event: events.CandyAwarded) -> World:
    card = world.cards[event.card]
    cards = world.cards.put(replace(card, awards=card.awards | 1 << event.seat))
    world = replace(world, cards=cards, bowl=candy.plus(world.bowl, event.color, -1))
    return _add_candy(world, event.author, event.color, 1)


def _merged(world: World, event: events.StacksMerged, version: int) -> World:
    buried = replace(world.cards[event.under], buried_by=event.card, buried_at=version)
    withdrawable = None if world.withdrawable == event.card else world.withdrawable
    world = replace(world, cards=world.cards.put(buried), withdrawable=withdrawable)
    # A merge that can be undone keeps the absorbed stack's topic, which shows again after `unmerge`.
    return world if world.setup.corrections else _with_topic(world, event.absorbed, None)


def _amended(world: World, number: int, version: int) -> World:
    card = world.cards[number]
    return replace(
        world,
        cards=world.cards.put(replace(card, written_at=version)),
        earlier_texts=(*world.earlier_texts, EarlierText(number, card.written_at)),
    )


def _uncovered(cards: Cards, number: int) -> Cards:
    return cards.put(replace(cards[number], buried_by=None, buried_at=None))


def _with_topic(world: World, stack: int, topic: int | None) -> World:
    return replace(world, cards=world.cards.put(replace(world.cards[stack], topic=topic)))


def _withdrawn(world: World, event: events.CardWithdrawn) -> World:
    cards = world.cards.put(replace(world.cards[event.card], withdrawn=True))
    if event.color and event.uncovered:
        cards = _uncovered(cards, event.uncovered)
        world = _add_candy(world, event.seat, event.color, 1)
    writer = next((card.seat for card in reversed(cards) if not card.withdrawn), None)
    return replace(world, cards=cards, cards_left=world.cards_left + 1, last_writer=writer, withdrawable=None)


def _add_candy(world: World, seat: int, color: candy.Color, more: int) -> World:
    return _with_hand(world, seat, candy.plus(world.hands[seat], color, more))


def _with_hand(world: World, seat: int, hand: candy.Heap) -> World:
    return replace(world, hands=(*world.hands[:seat], hand, *world.hands[seat + 1 :]))


def left(world: World, seat: int) -> World:
    """Return the seat's candy to the bowl, and remove its votes. Its cards stay."""
    return replace(
        _with_hand(world, seat, candy.NO_CANDY),
        bowl=candy.together(world.bowl, world.hands[seat]),
        gone=(*world.gone, seat),
        pause=world.pause and replace(world.pause, to_resume=world.pause.to_resume.without(seat)),
        to_end=world.to_end.without(seat),
    )
