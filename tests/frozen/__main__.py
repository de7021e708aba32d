"""`python -m tests.frozen` freezes the samples that are missing, and never touches one that is there."""

import gzip
import json

from games import catalog
from games.engine.replay import by_command
from games.exports import json_file
from tests.frozen import matches
from tests.frozen.samples import FOLDER, KINDS, name_of, names, views_at


def richest(game, kind):
    """Of a few seeds' matches, one of middling length among those with the most kinds of event."""
    played = (getattr(matches, kind)(game, f"{name_of(game, kind)} {number}") for number in range(20))
    fitting = (match for match in played if (match.table.status == "active") == (kind == "unfinished"))
    return max(
        fitting, key=lambda match: (len({entry.type for entry in match.log}), -abs(len(match.log) - 200))
    )


def frozen(match):
    start = next(entry.version for entry in match.log if entry.type == "match_started")
    ends = [entries[-1].version for entries in by_command(match.log) if entries[-1].version >= start]
    versions = sorted({*ends[:: max(1, len(ends) // 4)], ends[-1]})
    document = json.loads(json_file.write(match.game, match.table, match.log, {}))
    for event in document["events"]:
        del event["text"]
    document["views"] = [views_at(match.game, match.log, version) for version in versions]
    return gzip.compress(json.dumps(document).encode(), mtime=0)


FOLDER.mkdir(exist_ok=True)
for game in catalog.current().values():
    for kind in KINDS:
        if (name := name_of(game, kind)) not in names():
            match = richest(game, kind)
            size = (FOLDER / f"{name}.json.gz").write_bytes(frozen(match))
            print(f"Froze {name}: {len(match.log):,} events in {size:,} bytes.")
