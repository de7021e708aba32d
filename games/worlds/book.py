"""A Rainbow World as a Markdown book, for use as a role-playing setting."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from events.chain import Entry
from games.catalog.rainbow_world.candy import THEMES
from games.catalog.rainbow_world.cards import Card, Cards, Stack
from games.engine.game import AnyGame, Texts
from games.engine.narration import Narrator
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.exports.plain_text import printable

# Characters that are markup inside a line, in CommonMark or a common extension such as links from bare URLs.
# Players' text never begins a line of the book, so markup that works only there is not escaped.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@{}^]|[.:](?=[\w/])")

WITHHELD = "*Text withheld.*"


def book(game: AnyGame, now: AnyTable, log: Sequence[Entry], players: Mapping[str, str]) -> str:
    """`players` gives names by id. Withdrawn cards and the talk at the table are no part of the world."""
    names = [_plain(name) for name in Narrator(game, now, players).seat_names]
    cards: Cards = now.state.cards if now.state else Cards()
    stacks = [stack for stack in cards.stacks() if stack.lying]
    chapters = _Chapters(open_texts(game, now, log), names)
    blocks = [f"# A {game.name}", _byline(now, names)]
    if stacks:
        blocks += [*chapters.truths(stacks), *chapters.histories(stacks), *chapters.timeline(cards)]
    else:
        blocks.append("Nothing has been written yet.")
    blocks += ["---", f"Made with {game.name}. {game.credit} Match `{now.id}`, version {now.version}."]
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    """A player's text as one line of Markdown that renders as that text."""
    return MARKUP.sub(r"\\\g<0>", printable(re.sub(r"[\n\t]+", " ", text)))


def _byline(now: AnyTable, names: Sequence[str]) -> str:
    authors = f"{', '.join(names[:-1])} and {names[-1]}" if len(names) > 1 else "".join(names) or "nobody"
    return f"{'Written' if now.status == 'finished' else 'Being written'} by {authors}"


class _Chapters:
    def __init__(self, texts: Texts, names: Sequence[str]) -> None:
        self._texts, self._names = texts, names

    def truths(self, stacks: Sequence[Stack]) -> Iterator[str]:
        yield "## What is true now"
        by_topic = defaultdict(list)
        for stack in stacks:
            by_topic[self._topic(stack).casefold()].append(stack)
        for topic in sorted(by_topic, key=lambda topic: (not topic, topic)):
            if topic or len(by_topic) > 1:
                yield f"### {self._topic(by_topic[topic][0]) or 'Everything else'}"
            yield "\n".join(self._line(stack.lying[-1]) for stack in by_topic[topic])

    def histories(self, stacks: Sequence[Stack]) -> Iterator[str]:
        yield "## How it came to be"
        for stack in stacks:
            topic = self._topic(stack)
            yield f"### Stack {stack.number}: {topic}" if topic else f"### Stack {stack.number}"
            yield "\n".join(self._line(card, _status_note(card)) for card in stack.lying)

    def timeline(self, cards: Cards) -> Iterator[str]:
        yield "## Timeline"
        yield "\n".join(self._line(card, self._origin(card)) for card in cards if not card.withdrawn)

    def _origin(self, card: Card) -> str:
        return f"{THEMES[card.color] if card.color else 'a fact'}, by {self._names[card.seat]}"

    def _line(self, card: Card, note: str = "") -> str:
        text = self._texts.get(card.written_at)
        label = f"**Card {card.number}** ({note})" if note else f"**Card {card.number}**"
        return f"- {label}: {WITHHELD if text is None else _plain(text)}"

    def _topic(self, stack: Stack) -> str:
        return _plain(self._texts.get(stack.topic, "")) if stack.topic else ""


def _status_note(card: Card) -> str:
    return f"true until card {card.buried_by}" if card.buried_by else "true now"
