"""The content of a world's book, which the Markdown and the HTML edition both show."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from events.chain import Entry
from games.catalog.rainbow_world.candy import THEMES
from games.catalog.rainbow_world.cards import Card, Cards
from games.engine.game import AnyGame
from games.engine.narration import Narrator
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable


class BookCard(NamedTuple):
    card: Card
    # None if it is withheld.
    text: str | None
    author: str
    theme: str


class BookStack(NamedTuple):
    number: int
    # Empty if the stack has no topic.
    topic: str
    # Bottom first.
    cards: list[BookCard]


class Topic(NamedTuple):
    name: str
    truths: list[BookCard]


class Outline(NamedTuple):
    """Withdrawn cards, earlier texts and the talk at the table are no part of the world."""

    byline: str
    topics: list[Topic]
    stacks: list[BookStack]
    timeline: list[BookCard]


def outline(game: AnyGame, now: AnyTable, log: Sequence[Entry], players: Mapping[str, str]) -> Outline:
    """`players` gives names by id."""
    names, texts = Narrator(game, now, players).seat_names, open_texts(game, now, log)
    cards: Cards = now.state.cards if now.state else Cards()
    shown = {
        card.number: BookCard(card, texts.get(card.written_at), names[card.seat], _theme(card))
        for card in cards
        if not card.withdrawn
    }
    spellings: dict[str, str] = {}
    stacks = []
    for stack in cards.stacks():
        if lying := [shown[card.number] for card in stack.lying]:
            topic = texts.get(stack.topic, "") if stack.topic else ""
            stacks.append(BookStack(stack.number, spellings.setdefault(topic.casefold(), topic), lying))
    return Outline(_byline(now, names), _topics(stacks), stacks, list(shown.values()))


def _theme(card: Card) -> str:
    return THEMES[card.color] if card.color else "a fact"


def _byline(now: AnyTable, names: Sequence[str]) -> str:
    authors = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names) or "nobody"
    return f"{'Written' if now.status == 'finished' else 'Being written'} by {authors}"


def _topics(stacks: Sequence[BookStack]) -> list[Topic]:
    """In alphabetical order. The truths without a topic come last, and need no name if they are all."""
    truths: dict[str, list[BookCard]] = {}
    for stack in stacks:
        if stack.cards[-1].text is not None:
            truths.setdefault(stack.topic, []).append(stack.cards[-1])
    rest = "Everything else" if len(truths) > 1 else ""
    names = sorted(truths, key=lambda name: (not name, name.casefold()))
    return [Topic(name or rest, truths[name]) for name in names]
