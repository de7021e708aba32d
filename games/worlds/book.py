"""A Rainbow World as a Markdown book, for use as a role-playing setting."""

import re
from collections.abc import Iterator, Mapping, Sequence

from events.chain import Entry
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.engine.text import isolated
from games.exports.plain_text import printable
from games.worlds.outline import BookCard, Outline, outline

# Characters that are markup inside a line, in CommonMark or a common extension such as links from bare URLs.
# Players' text never begins a line of the book, so markup that works only there is not escaped.
MARKUP = re.compile(r"[\\`*_\[\]<>&|~#$@{}^]|[.:](?=[\w/])")
BREAKS = re.compile(r"[\n\t]+")

WITHHELD = "*Text withheld.*"


def book(
    game: AnyGame,
    now: AnyTable,
    log: Sequence[Entry],
    players: Mapping[str, str],
    title: str | None = None,
    description: str | None = None,
) -> str:
    world = outline(game, now, log, players)
    blocks = [f"# {_plain(title or f'A {game.name}')}", _escaped(world.byline)]
    if description:
        blocks.append(f"**About this world:** {_plain(description)}")
    if world.stacks:
        blocks += [*_truths(world), *_histories(world), *_timeline(world)]
    else:
        blocks.append("Nothing has been written yet.")
    blocks += ["---", f"Made with {game.name}. {game.credit} Match `{now.id}`, version {now.version}."]
    return "\n\n".join(blocks) + "\n"


def _plain(text: str) -> str:
    """A player's text as one line of Markdown that renders as that text."""
    return _escaped(isolated(BREAKS.sub(" ", text)))


def _escaped(text: str) -> str:
    """Like `_plain`, for text that is already isolated, as the names of seats are."""
    return MARKUP.sub(r"\\\g<0>", printable(BREAKS.sub(" ", text)))


def _truths(world: Outline) -> Iterator[str]:
    yield "## What is true now"
    for topic in world.topics:
        if topic.name:
            yield f"### {_plain(topic.name)}"
        yield "\n".join(map(_line, topic.truths))


def _histories(world: Outline) -> Iterator[str]:
    yield "## How it came to be"
    for stack in world.stacks:
        yield f"### Stack {stack.number}" + (f": {_plain(stack.topic)}" if stack.topic else "")
        yield "\n".join(_line(shown, _status(shown)) for shown in stack.cards)


def _timeline(world: Outline) -> Iterator[str]:
    yield "## Timeline"
    yield "\n".join(_line(shown, f"{shown.theme}, by {_escaped(shown.author)}") for shown in world.timeline)


def _line(shown: BookCard, note: str = "") -> str:
    label = f"**Card {shown.card.number}**" + (f" ({note})" if note else "")
    return f"- {label}: {WITHHELD if shown.text is None else _plain(shown.text)}"


def _status(shown: BookCard) -> str:
    return f"true until card {shown.card.buried_by}" if shown.card.buried_by else "true now"
