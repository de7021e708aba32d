"""Writes the sample logs that are missing. It never changes a log that exists."""

import gzip
import json
from functools import partial

from games.engine.replay import by_command
from games.exports import json_file
from games.testing.frozen import views_at
from tests.frozen import matches
from tests.frozen.samples import KINDS, name_of


def most_varied(game, kind, seed, tries):
    """Play several matches, and pick the one with the most event types and a length nearest to 200."""
    played = (getattr(matches, kind)(game, f"{seed} {number}") for number in range(tries))
    return max(
        played, key=lambda match: (len({entry.type for entry in match.log}), -abs(len(match.log) - 200))
    )


def standard_samples(games, tries=20):
    """By the name of a log, a function that takes a seed and plays its match."""
    return {
        name_of(game, kind): partial(most_varied, game, kind, tries=tries) for game in games for kind in KINDS
    }


def encode(match):
    start = next(entry.version for entry in match.log if entry.type == "match_started")
    ends = [entries[-1].version for entries in by_command(match.log) if entries[-1].version >= start]
    versions = sorted({*ends[:: max(1, len(ends) // 4)], ends[-1]})
    document = json.loads(json_file.write(match.game, match.table, match.log, {}))
    for event in document["events"]:
        del event["text"]
    document["views"] = [views_at(match.game, match.log, version) for version in versions]
    return gzip.compress(json.dumps(document).encode(), mtime=0)


def freeze_missing(samples, folder):
    for name, play in samples.items():
        path = folder / f"{name}.json.gz"
        if not path.exists():
            match = play(name)
            size = path.write_bytes(encode(match))
            print(f"Froze {name}: {len(match.log):,} events in {size:,} bytes.")
