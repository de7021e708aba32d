"""Compares a fork with its source: the position, the copied texts and their redactions."""

from collections.abc import Iterator

import msgspec

from events import store
from events.chain import Entry
from events.models import PendingRedaction
from games.audit.logs import BadLog, read_log, verify_log
from games.engine.game import AnyGame
from games.engine.lineups import position_after
from games.engine.replay import options_of
from games.engine.table import AnyTable


def fork_faults(game: AnyGame, fork: AnyTable, log: list[Entry]) -> Iterator[str]:
    if fork.forked_from is None:
        return
    source, version = fork.forked_from["match"], fork.forked_from["version"]
    try:
        source_log = read_log(source)
        if not 1 <= version <= len(source_log) or source_log[version - 1].hash != fork.forked_from["hash"]:
            raise BadLog(version, "It is not the event that the fork names.")
        verify_log(source_log)
    except BadLog as fault:
        yield f"This fork does not match its source, {source}. {fault}"
        return
    copies = [entry for entry in log if entry.type == "text_copied"]
    if not _starts_from(game, log, copies, position_after(game, source_log[:version]), fork):
        yield f"It does not start from the position of match {source} at version {version}."
    # A redaction is in the source first, then pending, then in the fork. So they are read in that order.
    rows = PendingRedaction.objects.filter(match=fork.id, player=None).values_list("versions", flat=True)
    pending = {version for versions in rows for version in versions}
    redacted = fork.redacted | _redactions(list(store.read(fork.id, after=fork.version)))
    redacted |= {copy.version for copy in copies if copy.data["source_version"] in pending}
    yield from _copy_faults(copies, redacted, source_log)


def _starts_from(
    game: AnyGame, log: list[Entry], copies: list[Entry], then: AnyTable, fork: AnyTable
) -> bool:
    position = next((entry.data["position"] for entry in log if entry.type == "position_set"), None)
    copy_of = {copy.data["source_version"]: copy.version for copy in copies}
    if position is None or then.game != game.id or then.state is None:
        return False
    expected = game.forked(then.state, lambda version: copy_of.get(version, 0))
    if changed := log[0].data.get("changed_options"):
        expected = game.continued(expected, options_of(game, fork), changed)
    return bool(msgspec.json.decode(position, type=game.state_shape) == expected)


def _redactions(log: list[Entry]) -> set[int]:
    return {entry.data["redacted_version"] for entry in log if entry.type == "text_redacted"}


def _copy_faults(copies: list[Entry], redacted: frozenset[int], source_log: list[Entry]) -> Iterator[str]:
    originals = {entry.version: entry.sealed.get("text") for entry in source_log if entry.sealed}
    withheld = _redactions(source_log)
    for copy in copies:
        original = copy.data["source_version"]
        shown = copy.sealed["text"] if copy.sealed and copy.version not in redacted else None
        if original in withheld and shown is not None:
            yield f"Event {copy.version}: Its text is redacted in the source, but not here."
        elif original not in withheld and copy.version not in redacted and shown != originals.get(original):
            yield f"Event {copy.version}: Its text is not that of the source's event {original}."
