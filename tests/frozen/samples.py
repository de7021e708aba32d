"""Reads the frozen logs. Each has all its secrets, and the views that the build which froze it gave."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from events.chain import Entry
from games import catalog
from games.engine.game import AnyGame
from games.engine.replay import replay
from games.engine.table import AnyTable
from games.exports import json_file

FOLDER = Path(__file__).parent / "logs"
RARE_FOLDER = FOLDER / "rare"
KINDS = ("finished", "unfinished", "fork")


@dataclass(frozen=True)
class Sample:
    game: AnyGame
    log: list[Entry]
    table: AnyTable
    views: list[dict]


def built_in_games():
    """Every rules version, without the games that other installed packages add."""
    return [game for game in catalog.all_versions() if type(game).__module__.startswith("games.catalog.")]


def name_of(game, kind):
    return f"{game.id}-{game.rules}-{kind}"


def names(kind="*"):
    return sorted(path.name.removesuffix(".json.gz") for path in FOLDER.glob(f"*-{kind}.json.gz"))


def rare_names():
    """The logs that exist only to hold event types which the others lack."""
    return sorted(f"rare/{path.name.removesuffix('.json.gz')}" for path in RARE_FOLDER.glob("*.json.gz"))


@cache
def sample(name):
    """Tests share the result, so they must change only copies of it."""
    content = gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())
    log = json_file.read(content)
    game = catalog.find(log[0].data["game"], log[0].data["rules"])
    return Sample(game, log, replay(game, log), json.loads(content)["views"])
