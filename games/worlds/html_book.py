"""A Rainbow World as one HTML file that loads nothing else, for reading and printing."""

from base64 import b64encode
from collections.abc import Mapping, Sequence
from hashlib import sha256
from pathlib import Path

from django.template import Context, Engine, Library
from django.utils.html import format_html

from events.chain import Entry
from games.engine.game import AnyGame
from games.engine.table import AnyTable
from games.engine.text import isolated
from games.exports.plain_text import printable
from games.worlds import drawing
from games.worlds.outline import outline

FOLDER = Path(__file__).parent / "templates"
STYLE = (FOLDER / "book.css").read_text(encoding="utf-8")
STYLE_HASH = b64encode(sha256(STYLE.encode()).digest()).decode()
# The file repeats this policy, so that it also holds for a saved copy. `frame-ancestors` needs a header.
FILE_POLICY = f"default-src 'none'; style-src 'sha256-{STYLE_HASH}'; base-uri 'none'; form-action 'none'"
POLICY = f"{FILE_POLICY}; frame-ancestors 'none'"

register = Library()
ENGINE = Engine(dirs=[str(FOLDER)], builtins=[__name__])


@register.filter
def words(text: str) -> str:
    """A player's text, which can neither be markup nor reorder what is around it."""
    lines = (printable(isolated(line)) for line in text.replace("\t", " ").split("\n"))
    return format_html("<bdi>{}</bdi>", "\n".join(lines))


def html_book(
    game: AnyGame,
    now: AnyTable,
    log: Sequence[Entry],
    players: Mapping[str, str],
    title: str | None = None,
    description: str | None = None,
) -> str:
    world = outline(game, now, log, players)
    context = {
        "game": game,
        "table": now,
        "title": title or f"A {game.name}",
        "description": description,
        "world": world,
        "histories": [(stack, drawing.strips([each.card for each in stack.cards])) for stack in world.stacks],
        "axis": drawing.AXIS,
        "height": drawing.HEIGHT,
        "style": STYLE,
        "policy": FILE_POLICY,
    }
    return ENGINE.get_template("book.html").render(Context(context, use_l10n=False))
