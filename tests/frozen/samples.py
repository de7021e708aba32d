"""Logs as an earlier build stored them, secrets and all, each with the views that it gave then."""

import gzip
import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from events.chain import Entry
from games import catalog
from games.engine.game import AnyGame
from games.engine.replay import replay
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable, waiting_for
from games.exports import json_file

FOLDER = Path(__file__).parent / "logs"
KINDS = ("finished", "unfinished", "fork")


@dataclass(frozen=True)
class Sample:
    game: AnyGame
    log: list[Entry]
    table: AnyTable
    views: list[dict]


def name_of(game, kind):
    return f"{game.id}-{game.rules}-{kind}"


def names(kind="*"):
    return sorted(path.name.removesuffix(".json.gz") for path in FOLDER.glob(f"*-{kind}.json.gz"))


@cache
def sample(name):
    """Shared among tests, so change only copies of it."""
    content = gzip.decompress((FOLDER / f"{name}.json.gz").read_bytes())
    log = json_file.read(content)
    game = catalog.find(log[0].data["game"], log[0].data["rules"])
    return Sample(game, log, replay(game, log), json.loads(content)["views"])


def views_at(game, log, version):
    """What a spectator and each seat see of the match at a version."""
    table = replay(game, log[:version])
    texts = open_texts(game, table, log[:version])
    viewers = (None, *range(len(table.seats)))
    return {
        "version": version,
        "status": table.status,
        "waiting_for": waiting_for(game, table),
        "outcome": table.outcome and [list(table.outcome.winners), table.outcome.reason],
        "states": [game.view(table.state, seat, texts).model_dump(mode="json") for seat in viewers],
    }
