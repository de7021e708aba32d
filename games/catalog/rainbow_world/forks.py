"""Turns a world into the position of a fork, and that position into the fork's first state."""

from collections.abc import Callable
from datetime import datetime

from msgspec.structs import replace

from games.catalog.rainbow_world.cards import Cards
from games.catalog.rainbow_world.state import EarlierText, Vote, World


def forked(world: World, copy_text: Callable[[int], int]) -> World:
    """Replace every event version in the state with the matching version of the fork's log."""
    earlier_texts = tuple(EarlierText(text.card, copy_text(text.version)) for text in world.earlier_texts)
    written_at = {card.number: copy_text(card.written_at) for card in world.cards}
    cards = Cards.of(
        replace(
            card,
            written_at=written_at[card.number],
            buried_at=card.buried_by and written_at[card.buried_by],
            topic=card.topic and copy_text(card.topic),
        )
        for card in world.cards
    )
    pause = world.pause and replace(world.pause, reason=copy_text(world.pause.reason))
    return replace(world, cards=cards, pause=pause, earlier_texts=earlier_texts)


def reopened(position: World, at: datetime) -> World:
    """Reset the clock, the votes and the seats that left, because a fork may have other players."""
    pause = position.pause and replace(position.pause, to_resume=Vote())
    return replace(position, started_at=at, gone=(), pause=pause, to_end=Vote(), ended_by_clock=None)
