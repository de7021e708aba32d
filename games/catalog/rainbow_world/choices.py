"""Lists the legal moves. Text fields are empty, for the player to fill in."""

from collections.abc import Iterator, Sequence
from itertools import combinations, islice

from games.catalog.rainbow_world import candy, moves
from games.catalog.rainbow_world.cards import Card
from games.catalog.rainbow_world.state import World
from games.engine.game import Choice

# A thousand cards allow about 250,000 merges, so only moves on the newest cards are listed.
MAX_LISTED_STACKS = 100
MAX_LISTED_AWARDS = 100
MAX_LISTED_MERGES = 300


def legal_moves(world: World, seat: int) -> list[Choice]:
    if seat in world.gone:
        return []
    play = _while_paused(world, seat) if world.pause else _in_play(world, seat)
    return [*play, *_withdrawal(world, seat), _vote_to_end(world, seat)]


def _while_paused(world: World, seat: int) -> Iterator[Choice]:
    if world.pause and seat not in world.pause.to_resume.seats:
        yield Choice(moves.Resume(), "Vote to go on")


def _in_play(world: World, seat: int) -> Iterator[Choice]:
    newest_first = [card for card in reversed(list(world.cards)) if not card.withdrawn]
    tops = [card for card in newest_first if not card.buried_by][:MAX_LISTED_STACKS]
    if seat != world.last_writer:
        yield from _new_cards(world, seat, tops)
    yield from islice(_awards(world, seat, newest_first), MAX_LISTED_AWARDS)
    yield from islice(_merges(tops), MAX_LISTED_MERGES)
    yield from _topics(world, tops)
    yield Choice(moves.Pause.model_construct(reason=""), "Pause for a discussion")


def _new_cards(world: World, seat: int, tops: Sequence[Card]) -> Iterator[Choice]:
    yield Choice(moves.WriteFact.model_construct(text=""), "Write a fact")
    for color in candy.COLORS:
        if candy.count(world.hands[seat], color):
            action = f"Eat one {world.setup.name_of(color)} candy for {candy.THEMES[color]}"
            for top in tops:
                move = moves.WriteEvent.model_construct(text="", color=color, covers=top.number)
                yield Choice(move, f"{action}, on card {top.number}")


def _awards(world: World, seat: int, cards: Sequence[Card]) -> Iterator[Choice]:
    if any(world.bowl):
        for card in cards:
            if card.seat != seat and card.seat not in world.gone and not card.is_awarded_by(seat):
                yield Choice(moves.Award(card=card.number), f"Award a candy to card {card.number}")


def _merges(tops: Sequence[Card]) -> Iterator[Choice]:
    for card, under in combinations(tops, 2):
        if card.kind == "event":
            move = moves.Merge(card=card.number, under=under.number)
            yield Choice(move, f"Slide the stack of card {under.number} beneath card {card.number}")


def _topics(world: World, tops: Sequence[Card]) -> Iterator[Choice]:
    for stack in (top.stack for top in tops):
        yield Choice(moves.SetTopic.model_construct(stack=stack, topic=""), f"Set the topic of stack {stack}")
        if world.cards[stack].topic:
            yield Choice(moves.SetTopic(stack=stack, topic=None), f"Clear the topic of stack {stack}")


def _withdrawal(world: World, seat: int) -> Iterator[Choice]:
    if world.withdrawable and world.last_writer == seat:
        yield Choice(moves.Withdraw(card=world.withdrawable), f"Withdraw card {world.withdrawable}")


def _vote_to_end(world: World, seat: int) -> Choice:
    if seat in world.to_end.seats:
        return Choice(moves.Satisfied(value=False), "Take back your vote to end")
    return Choice(moves.Satisfied(value=True), "Vote to end: the world is complete")
