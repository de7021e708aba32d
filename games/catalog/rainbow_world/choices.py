"""Lists the legal moves. Text fields are empty, for the player to fill in."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from games.catalog.rainbow_world import candy, moves
from games.catalog.rainbow_world.cards import Card, Cards
from games.catalog.rainbow_world.state import World
from games.engine.game import Choice

# A thousand cards allow about 250,000 merges, so only moves on the newest cards are listed.
MAX_LISTED_STACKS = 100
MAX_LISTED_AWARDS = 100
MAX_LISTED_MERGES = 300
# Twelve seats are offered much the same hundreds of moves after each move, so each choice is built once.
MAX_KEPT_CHOICES = 2000


class _Shared(NamedTuple):
    """The part of the listing that is the same for every seat."""

    newest_first: list[Card]
    tops: list[Card]
    merges_and_topics: list[Choice]


def legal_moves(world: World, seat: int) -> list[Choice]:
    if seat in world.gone:
        return []
    play = _while_paused(world, seat) if world.pause else _in_play(world, seat)
    return [*play, *_withdrawal(world, seat), _vote_to_end(world, seat)]


def _while_paused(world: World, seat: int) -> Iterator[Choice]:
    if world.pause and seat not in world.pause.to_resume.seats:
        yield Choice(moves.Resume(), "Vote to go on")


def _in_play(world: World, seat: int) -> list[Choice]:
    shared = _shared(world.cards)
    return [
        *(_new_cards(world, seat, shared.tops) if seat != world.last_writer else ()),
        *islice(_awards(world, seat, shared.newest_first), MAX_LISTED_AWARDS),
        *shared.merges_and_topics,
        Choice(moves.Pause.model_construct(reason=""), "Pause for a discussion"),
    ]


@lru_cache(8)
def _shared(cards: Cards) -> _Shared:
    newest_first = [card for card in reversed(list(cards)) if not card.withdrawn]
    tops = [card for card in newest_first if not card.buried_by][:MAX_LISTED_STACKS]
    merges_and_topics = [*islice(_merges(tops), MAX_LISTED_MERGES), *_topics(cards, tops)]
    return _Shared(newest_first, tops, merges_and_topics)


def _new_cards(world: World, seat: int, tops: Sequence[Card]) -> list[Choice]:
    choices = [Choice(moves.WriteFact.model_construct(text=""), "Write a fact")]
    numbers = tuple(top.number for top in tops)
    for color in candy.COLORS:
        if candy.count(world.hands[seat], color):
            choices += _event_cards(color, world.setup.name_of(color), numbers)
    return choices


def _awards(world: World, seat: int, cards: Sequence[Card]) -> Iterator[Choice]:
    if any(world.bowl):
        for card in cards:
            if card.seat != seat and card.seat not in world.gone and not card.is_awarded_by(seat):
                yield _award(card.number)


def _merges(tops: Sequence[Card]) -> Iterator[Choice]:
    for index, card in enumerate(tops):
        if card.kind == "event":
            yield from (_merge(card.number, under.number) for under in tops[index + 1 :])


def _topics(cards: Cards, tops: Sequence[Card]) -> Iterator[Choice]:
    for stack in (top.stack for top in tops):
        yield _topic(stack)
        if cards[stack].topic:
            yield Choice(moves.SetTopic(stack=stack, topic=None), f"Clear the topic of stack {stack}")


@lru_cache(64)
def _event_cards(color: candy.Color, name: str, tops: tuple[int, ...]) -> tuple[Choice, ...]:
    return tuple(_event_card(color, name, top) for top in tops)


@lru_cache(MAX_KEPT_CHOICES)
def _event_card(color: candy.Color, name: str, covers: int) -> Choice:
    move = moves.WriteEvent.model_construct(text="", color=color, covers=covers)
    return Choice(move, f"Eat one {name} candy for {candy.THEMES[color]}, on card {covers}")


@lru_cache(MAX_KEPT_CHOICES)
def _award(card: int) -> Choice:
    return Choice(moves.Award(card=card), f"Award a candy to card {card}")


@lru_cache(MAX_KEPT_CHOICES)
def _merge(card: int, under: int) -> Choice:
    return Choice(moves.Merge(card=card, under=under), f"Slide the stack of card {under} beneath card {card}")


@lru_cache(MAX_KEPT_CHOICES)
def _topic(stack: int) -> Choice:
    return Choice(moves.SetTopic.model_construct(stack=stack, topic=""), f"Set the topic of stack {stack}")


def _withdrawal(world: World, seat: int) -> Iterator[Choice]:
    if world.withdrawable and world.last_writer == seat:
        yield Choice(moves.Withdraw(card=world.withdrawable), f"Withdraw card {world.withdrawable}")


def _vote_to_end(world: World, seat: int) -> Choice:
    if seat in world.to_end.seats:
        return Choice(moves.Satisfied(value=False), "Take back your vote to end")
    return Choice(moves.Satisfied(value=True), "Vote to end: the world is complete")
