"""The audit of the store: each log verified with its secrets, and all that is derived compared with it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import msgspec
from django.db import connection
from django.db.models import Exists, OuterRef

from events import store, triggers
from events.chain import Entry, Json
from events.models import StoredEvent
from games import catalog, projections
from games.engine.game import AnyGame
from games.engine.replay import replay
from games.engine.secrecy import open_texts
from games.engine.table import AnyTable
from games.engine.verifier import verify
from games.models import Card, Match, Member, Stack
from games.projections import snapshots
from games.worlds import stacks

_decode = msgspec.json.Decoder(Entry).decode


class Finding(NamedTuple):
    """No fault quotes a secret."""

    events: int
    faults: list[str]


class _Projected(NamedTuple):
    """A match's derived rows, all as of the moment when its log ended at `last`."""

    last: int
    row: Json | None
    members: dict[str, bool]
    # None if the rows don't fit together.
    stacks: list[stacks.History] | None


class _BadLog(Exception):
    def __init__(self, version: int, reason: str) -> None:
        super().__init__(f"Event {version}: {reason}")


def store_faults() -> Iterator[str]:
    for verb in triggers.missing(connection):
        yield f"The event log does not refuse {verb.upper()}. `tabletop migrate` puts its triggers back."
    strays = set()
    for model, key in (
        (StoredEvent, "match"),
        (Match, "id"),
        (Member, "match"),
        (Card, "match"),
        (Stack, "match"),
    ):
        begun = StoredEvent.objects.filter(match=OuterRef(key), version=1)
        strays |= set(model._default_manager.filter(~Exists(begun)).values_list(key, flat=True).distinct())
    for match in sorted(strays):
        yield f"Match {match}: Event 1: It is missing."


def audit(match: str) -> Finding:
    """It takes no lock and writes nothing, so moves go on meanwhile."""
    projected = _projected(match)
    if not projected.last:
        return Finding(0, ["It has no log."])
    try:
        log = _log(match, projected.last)
        game, table = _verified(log)
    except _BadLog as fault:
        return Finding(projected.last, [str(fault)])
    return Finding(
        len(log), [*_projection_faults(game, table, log, projected), *_fork_faults(game, table, log)]
    )


def _last_version(match: str) -> int:
    versions = StoredEvent.objects.filter(match=match).values_list("version", flat=True)
    return versions.order_by("-version").first() or 0


def _projected(match: str) -> _Projected:
    """Rows change only along with the log, so they are of one moment if the log has not grown meanwhile."""
    last = _last_version(match)
    while True:
        row = next((dict(row) for row in Match.objects.filter(id=match).values()), None)
        members = dict(Member.objects.filter(match=match).values_list("player", "has_resigned"))
        histories = None
        with suppress(KeyError):
            histories = stacks.stored(match) if row and row["game"] in projections.READ_MODELS else []
        before, last = last, _last_version(match)
        if last == before:
            return _Projected(last, row, members, histories)


def _log(match: str, last: int) -> list[Entry]:
    """Unlike `store.read`, this trusts no row."""
    rows = StoredEvent.objects.filter(match=match, version__lte=last).order_by("version")
    log = []
    for place, (version, text) in enumerate(rows.values_list("version", "entry"), 1):
        if version != place:
            raise _BadLog(place, "It is missing.")
        try:
            entry = _decode(text)
            is_canonical = store.text_of(entry) == text
        except (msgspec.MsgspecError, RecursionError):
            is_canonical = False
        if not is_canonical:
            raise _BadLog(place, "Its row does not hold an event in canonical form.")
        if entry.match != match:
            raise _BadLog(place, "It belongs to another match.")
        log.append(entry)
    return log


def _verified(log: list[Entry]) -> tuple[AnyGame, AnyTable]:
    report = verify(log, catalog.find)
    if fault := report.fault:
        raise _BadLog(fault.version or 1, fault.detail)
    if report.table is None:
        rules = next(check for check in report.checks if check.name == "rules")
        raise _BadLog(rules.version or 1, rules.detail if rules.status == "skipped" else "A secret is lost.")
    return snapshots.rules_of(report.table.game, report.table.rules), report.table


def _projection_faults(game: AnyGame, table: AnyTable, log: list[Entry], found: _Projected) -> Iterator[str]:
    if found.row is None:
        yield "It has no projection. `tabletop rebuild` makes one."
    elif found.row["version"] > table.version:
        yield f"Event {table.version + 1}: It is missing, though the match reached {found.row['version']}."
    elif wrong := list(_wrong_parts(game, table, log, found.row, found)):
        yield f"Its projection differs from its log in: {', '.join(wrong)}. `tabletop rebuild` mends that."


def _wrong_parts(
    game: AnyGame, table: AnyTable, log: list[Entry], row: Json, found: _Projected
) -> Iterator[str]:
    due = projections.fixed_columns(table) | projections.columns(game, table)._asdict()
    # The sweep moves `wake_at` on, and a snapshot with an outdated stamp is rebuilt when it is next read.
    stamp, _, _ = due.pop("stamp"), due.pop("snapshot"), due.pop("wake_at")
    yield from (column for column, value in due.items() if row[column] != value)
    if due["due_at"] and not row["wake_at"]:
        yield "wake_at"
    if row["stamp"] == stamp and not _holds(game, row["snapshot"], table):
        yield "snapshot"
    if found.members != projections.members(table):
        yield "members"
    if game.id in projections.READ_MODELS:
        texts = open_texts(game, table, log)
        if found.stacks != stacks.recalled(table, lambda _: texts):
            yield "stacks"


def _holds(game: AnyGame, snapshot: bytes, table: AnyTable) -> bool:
    try:
        return snapshots.decode(game, snapshot) == table
    except (msgspec.MsgspecError, TypeError, ValueError):
        return False


def _fork_faults(game: AnyGame, fork: AnyTable, log: list[Entry]) -> Iterator[str]:
    if fork.forked_from is None:
        return
    source, version = fork.forked_from["match"], fork.forked_from["version"]
    try:
        source_log = _log(source, _last_version(source))
        if not 1 <= version <= len(source_log) or source_log[version - 1].hash != fork.forked_from["hash"]:
            raise _BadLog(version, "It is not the event that the fork names.")
        _verified(source_log)
    except _BadLog as fault:
        yield f"It is a fork of match {source}, which does not bear it out. {fault}"
        return
    copies = [entry for entry in log if entry.type == "text_copied"]
    if not _starts_from(game, log, copies, replay(game, source_log[:version])):
        yield f"It does not start from the position of match {source} at version {version}."
    # A redaction commits in the source and its forks at once, so the fork must be read after the source.
    redacted = fork.redacted | _redactions(list(store.read(fork.id, after=fork.version)))
    yield from _copy_faults(copies, redacted, source_log)


def _starts_from(game: AnyGame, log: list[Entry], copies: list[Entry], then: AnyTable) -> bool:
    position = next((entry.data["position"] for entry in log if entry.type == "position_set"), None)
    copy_of = {copy.data["source_version"]: copy.version for copy in copies}
    if position is None or then.game != game.id or then.state is None:
        return False
    due = game.forked(then.state, lambda version: copy_of.get(version, 0))
    return bool(msgspec.json.decode(position, type=game.state_shape) == due)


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
