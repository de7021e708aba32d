"""Turns a game's name, as a person typed it, into its title, its id and the name of its Python package."""

import keyword
import re
import sys
import unicodedata
from dataclasses import dataclass
from importlib.util import find_spec

from games import catalog

MAX_LENGTH = 50
QUOTE_PAIRS = ('""', "''", "“”", "‘’", "«»")
# The new project has folders of these names, which could hide a package of the same name.
FOLDERS = ("src", "tests")


class BadName(ValueError):
    """Its message says how to choose a name that works."""


@dataclass(frozen=True)
class Names:
    title: str
    id: str
    package: str


def names_for(typed: str, typed_id: str | None = None) -> Names:
    """Raises BadName."""
    title = _title(typed)
    id = _id(title if typed_id is None else typed_id)
    if taken := catalog.current().get(id):
        raise BadName(f"the installed game {taken.name} has the id {id!r}. Choose another name, or use --id")
    return Names(title, id, _package(id))


def _title(typed: str) -> str:
    title = " ".join(unicodedata.normalize("NFC", typed).split())
    if title[:1] + title[-1:] in QUOTE_PAIRS:
        title = title[1:-1].strip()
    if not 1 <= len(title) <= MAX_LENGTH or not title.isprintable():
        raise BadName(f"a name has 1 to {MAX_LENGTH} printable characters")
    if "/" in title or "\\" in title:
        raise BadName("give a name, not a path. The package is written into the current folder")
    if re.fullmatch(r"[\w-]+", title) and title.islower():
        return " ".join(word.capitalize() for word in re.split(r"[_-]+", title) if word)
    return title


def _id(name: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"['’]", "", name)).casefold()
    words = re.findall(r"[^\W_]+", "".join(each for each in letters if not unicodedata.combining(each)))
    id = "-".join(words)
    if not re.fullmatch(r"[a-z][a-z0-9-]*", id) or len(id) > MAX_LENGTH:
        raise BadName(
            f"{name!r} gives no id. An id starts with a letter, and has up to {MAX_LENGTH} of a-z, 0-9 "
            "and hyphens. Choose one with --id, as in `--id seven-seas`"
        )
    return id


def _package(id: str) -> str:
    """Adds `_game` to a keyword, and to the name of a module that exists."""
    name = id.replace("-", "_")
    while keyword.iskeyword(name) or name in FOLDERS or name in sys.stdlib_module_names or find_spec(name):
        name += "_game"
    return name
