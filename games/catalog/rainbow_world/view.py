"""The state as clients see it. Rainbow World hides nothing except redacted text."""

from datetime import datetime
from functools import lru_cache

from pydantic import Field

from games.catalog.rainbow_world.candy import COLORS, Color
from games.catalog.rainbow_world.cards import Card, CardKind, Stack
from games.catalog.rainbow_world.rules import endings
from games.catalog.rainbow_world.rules.play import MAX_AMENDMENTS
from games.catalog.rainbow_world.state import Discussion, World
from games.engine.game import Texts
from games.engine.shapes import Shape

# A move changes at most two of up to a thousand stacks, so the others are not built again.
MAX_KEPT_STACKS = 5000


class WorldCard(Shape):
    """A written card."""

    number: int = Field(description="Cards are numbered from 1, in writing order.")
    kind: CardKind
    color: Color | None = Field(description="The candy eaten for an event card.")
    text: str | None = Field(description="`null` once redacted.")
    seat: int = Field(description="The seat that wrote the card.")
    awarded_by: tuple[int, ...] = Field(description="The seats that gave a candy for it.")


class WorldStack(Shape):
    """A stack on the table. Its top card is true, and those below are history."""

    number: int = Field(description="The number of the fact that started the stack.")
    topic: str | None
    depth: int = Field(description="How many cards it has.")
    top: WorldCard


class WorldHand(Shape):
    """The candies that a seat holds."""

    red: int
    orange: int
    yellow: int
    green: int
    purple: int


class WorldPause(Shape):
    """The current pause for a discussion."""

    seat: int
    reason: str | None = Field(description="`null` once redacted.")
    card: int | None = Field(description="The card in dispute.")
    votes: tuple[int, ...] = Field(description="The seats that have voted to resume.")
    majority_at: datetime | None = Field(
        description="From this time, `votes_for_majority` votes resume play. `null` before the first vote."
    )


class WorldMerge(Shape):
    """A merge that `unmerge` can undo, with the fields of that move."""

    card: int
    under: int


class WorldCorrections(Shape):
    """Where `amend` and `unmerge` apply while the match is active. The legal moves leave them out."""

    amend: tuple[tuple[int, ...], ...] = Field(description="Indexed by seat: the cards that it may amend.")
    unmerge: tuple[WorldMerge, ...] = Field(description="The merges that any seat may undo.")


class WorldView(Shape):
    """The state of a Rainbow World match. Everyone sees the same view."""

    stacks: tuple[WorldStack, ...]
    candies: tuple[WorldHand, ...] = Field(description="Indexed by seat.")
    bowl: int = Field(description="How many candies are left to award.")
    candies_per_color: int = Field(description="The total of each color: in the bowl, held or eaten.")
    cards_left: int
    last_writer: int | None = Field(description="The seat that may not write the next card.")
    pause: WorldPause | None
    satisfied: tuple[int, ...] = Field(description="The seats that have voted to end.")
    satisfied_majority_at: datetime | None = Field(
        description="From this time, `votes_for_majority` votes end the match. `null` before the first vote."
    )
    votes_for_majority: int = Field(description="More than half of the seats that have not left.")
    time_ends_at: datetime | None = Field(description="When the option `minutes` ends the match.")
    corrections: WorldCorrections | None = Field(description="`null` without the option `corrections`.")


def view(world: World, texts: Texts) -> WorldView:
    return WorldView(
        stacks=tuple(shown for stack in world.cards.stacks() if (shown := _stack(stack, texts))),
        candies=tuple(WorldHand(**dict(zip(COLORS, hand, strict=True))) for hand in world.hands),
        bowl=sum(world.bowl),
        cards_left=world.cards_left,
        candies_per_color=world.setup.candies_per_color,
        last_writer=world.last_writer,
        pause=_pause(world, world.pause, texts) if world.pause else None,
        satisfied=world.to_end.seats,
        satisfied_majority_at=endings.majority_at(world, world.to_end),
        votes_for_majority=endings.majority(world),
        time_ends_at=endings.time_is_up_at(world),
        corrections=_corrections(world) if world.setup.corrections else None,
    )


def texts_in_view(world: World) -> list[int]:
    versions = [world.pause.reason] if world.pause else []
    for card in world.cards:
        if card.status == "true":
            versions.append(card.written_at)
        if card.topic and not card.withdrawn:
            versions.append(card.topic)
    return versions


def _stack(stack: Stack, texts: Texts) -> WorldStack | None:
    lying = stack.lying
    if not lying:
        return None
    top, topic = lying[-1], texts.get(stack.topic) if stack.topic else None
    return _shown_stack(stack.number, topic, len(lying), top, texts.get(top.written_at))


@lru_cache(MAX_KEPT_STACKS)
def _shown_stack(number: int, topic: str | None, depth: int, top: Card, text: str | None) -> WorldStack:
    card = WorldCard(
        number=top.number, kind=top.kind, color=top.color, text=text, seat=top.seat, awarded_by=top.awarded_by
    )
    return WorldStack(number=number, topic=topic, depth=depth, top=card)


def _corrections(world: World) -> WorldCorrections:
    amendable: list[list[int]] = [[] for _ in world.hands]
    merges = []
    for card in world.cards:
        if not card.withdrawn and card.seat not in world.gone and len(world.earlier_texts) < MAX_AMENDMENTS:
            amendable[card.seat].append(card.number)
        if card.buried_by and world.cards.is_merged(card) and not world.pause:
            merges.append(WorldMerge(card=card.buried_by, under=card.number))
    return WorldCorrections(amend=tuple(map(tuple, amendable)), unmerge=tuple(merges))


def _pause(world: World, pause: Discussion, texts: Texts) -> WorldPause:
    return WorldPause(
        seat=pause.seat,
        reason=texts.get(pause.reason),
        card=pause.card,
        votes=pause.to_resume.seats,
        majority_at=endings.majority_at(world, pause.to_resume),
    )
