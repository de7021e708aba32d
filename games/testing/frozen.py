"""Sample logs that a package keeps in its repository, to prove that stored matches still work.

A sample is a JSON export with all its secrets, and the views that the game gave when it was written.
"""

import gzip
import json
import re
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from events.chain import Entry, Json
from games.engine.game import AnyGame
from games.engine.replay import by_command, replay
from games.engine.secrecy import open_texts
from games.engine.table import waiting_for
from games.engine.verifier import verify
from games.exports import json_file
from games.testing.failures import CheckFailed, Problem, first_difference, located, require
from games.testing.matches import SampleMatch
from games.testing.recordings import MAX_COMMANDS, moments, record, recordings, spread

KINDS = ("finished", "unfinished", "fork")
VIEWS_PER_SAMPLE = 5


def check_frozen(game: AnyGame, folder: Path | str) -> list[Path]:
    """Check the game's samples in a folder, then write the missing ones and return their paths.

    Raises CheckFailed if a sample no longer works. An existing file is never changed.
    """
    folder = Path(folder)
    paths = stored_samples(game.id, folder).get(game.rules, [])
    if failures := [
        f"{path.name}: {problem}" for path in paths if (problem := problem_in_sample(game, path))
    ]:
        raise CheckFailed("\n".join(failures))
    return write_missing_samples(game, folder)


def stored_samples(id: str, folder: Path) -> dict[int, list[Path]]:
    """A game's sample files by rules version. Their names are ID-RULES-KIND.json.gz."""
    found: dict[int, list[Path]] = {}
    for path in sorted(folder.iterdir()) if folder.exists() else ():
        if named := re.fullmatch(rf"{re.escape(id)}-([0-9]+)-[a-z_]+\.json\.gz", path.name):
            found.setdefault(int(named[1]), []).append(path)
    return found


def write_missing_samples(game: AnyGame, folder: Path) -> list[Path]:
    paths = {kind: folder / f"{game.id}-{game.rules}-{kind}.json.gz" for kind in KINDS}
    try:
        with located("while writing samples"):
            matches = {path: _best_match(game, kind) for kind, path in paths.items() if not path.exists()}
            contents = {path: _encode(match) for path, match in matches.items() if match}
    except Problem as problem:
        raise CheckFailed(str(problem)) from problem.__cause__
    for path, content in contents.items():
        folder.mkdir(parents=True, exist_ok=True)
        # Renamed into place, so that an interrupted write leaves no broken sample.
        partial = path.with_suffix(".partial")
        partial.write_bytes(content)
        partial.replace(path)
    return list(contents)


def problem_in_sample(game: AnyGame, path: Path) -> Problem | None:
    """Verify a sample and replay it. None if it still works."""
    try:
        content = gzip.decompress(path.read_bytes())
        log, views = json_file.read(content), json.loads(content).get("views")
    except (OSError, EOFError, zlib.error, json_file.NotAnExport) as error:
        return Problem(f"The file can't be read: {error}.")
    try:
        with located(""):
            require(views, "The file can't be read: it has no `views`.")
            named = log[0].data.get("game"), log[0].data.get("rules")
            require(named == (game.id, game.rules), f"It is a match of {named[0]} with rules {named[1]}.")
            if fault := verify(log, lambda id, rules: game).fault:
                sentence = f"The stored match no longer verifies. {fault.detail}"
                advice = "To change what a move does, add a rules version."
                raise Problem(f"{sentence} {advice}", f"event {fault.version}")
            for stored in views:
                _require_same_views(game, log, stored)
    except Problem as problem:
        return problem
    return None


def views_at(game: AnyGame, log: list[Entry], version: int) -> Json:
    """The match at a version, as a spectator and then each seat sees it."""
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


def _require_same_views(game: AnyGame, log: list[Entry], stored: Json) -> None:
    with located(f"event {stored['version']}"):
        current = _without_new_fields(views_at(game, log, stored["version"]), stored)
        if current != stored:
            difference = first_difference(stored, current, "views")
            raise Problem(f"The stored views and the current views differ: {difference}.")


def _without_new_fields(current: Any, stored: Any) -> Any:
    """A field that was added to a view breaks no client, so it does not count as a difference."""
    if isinstance(stored, dict) and isinstance(current, dict):
        return {key: _without_new_fields(current[key], stored[key]) for key in current if key in stored}
    if isinstance(stored, list) and isinstance(current, list) and len(stored) == len(current):
        return list(map(_without_new_fields, current, stored))
    return current


def _best_match(game: AnyGame, kind: str) -> SampleMatch | None:
    """The match with the most event types. None if there is no such match, as when all end at the start."""

    def rank(match: SampleMatch) -> tuple[bool, int]:
        has_own_ending = match.table.outcome is not None and match.table.outcome.reason in game.endings
        return has_own_ending, len({entry.type for entry in match.log})

    return max(_candidates(game, kind), key=rank, default=None)


def _candidates(game: AnyGame, kind: str) -> Iterator[SampleMatch]:
    if kind == "finished":
        return (recording.match for recording in recordings(game) if not recording.match.is_active)
    if kind == "unfinished":
        return iter(moments(game, 3))
    return (record(match.fork(), MAX_COMMANDS).match for match in spread(moments(game, 1), 4))


def _encode(match: SampleMatch) -> bytes:
    start = next(entry.version for entry in match.log if entry.type == "match_started")
    ends = [entries[-1].version for entries in by_command(match.log) if entries[-1].version >= start]
    versions = sorted({*spread(ends, VIEWS_PER_SAMPLE - 1), ends[-1]})
    document = json_file.document(match.game, match.table, match.log, {})
    # Narration may be reworded at any time, so it is not stored.
    for event in document["events"]:
        del event["text"]
    document["views"] = [views_at(match.game, match.log, version) for version in versions]
    return gzip.compress(json.dumps(document).encode(), mtime=0)
