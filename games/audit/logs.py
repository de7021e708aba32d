"""Reads a stored log without trusting its rows, and verifies it with its secrets."""

import msgspec

from events import store
from events.chain import Entry
from events.models import StoredEvent
from games import catalog
from games.engine.verifier import OnTable, verify
from games.selectors.matches import LoadedMatch, require_rules

_decode = msgspec.json.Decoder(Entry).decode


class BadLog(Exception):
    def __init__(self, version: int, reason: str) -> None:
        super().__init__(f"Event {version}: {reason}")


class RedactedMeanwhile(Exception):
    """A text was deleted after the version that is being audited, so the audit must start again."""


def read_log(match: str, last: int | None = None) -> list[Entry]:
    """The events up to a version, or else all. One query reads them, so no redaction is seen half done."""
    rows = StoredEvent.objects.filter(match=match).order_by("version")
    log = []
    for expected, (version, row, text) in enumerate(rows.values_list("version", "entry", store.TEXT), 1):
        if last is not None and version > last:
            if '"type":"text_redacted"' in row:
                raise RedactedMeanwhile
            continue
        if version != expected:
            raise BadLog(expected, "It is missing.")
        entry = _entry(version, row, text)
        if entry.match != match:
            raise BadLog(version, "It belongs to another match.")
        log.append(entry)
    return log


def _entry(version: int, row: str, text: str | None) -> Entry:
    try:
        entry = _decode(row)
        is_canonical = store.text_of(entry) == row
    except (msgspec.MsgspecError, RecursionError):
        is_canonical = False
    if not is_canonical:
        raise BadLog(version, "Its row does not hold an event in canonical form.")
    if text is None:
        return entry
    if entry.sealed is not None:
        raise BadLog(version, "It has a sealed part in its row, and another in the table of free text.")
    try:
        return store.joined(entry, text)
    except (msgspec.MsgspecError, RecursionError):
        raise BadLog(version, "Its stored text is not a JSON object.") from None


def verify_log(log: list[Entry], on_table: OnTable = lambda _: None) -> LoadedMatch:
    report = verify(log, catalog.find, on_table=on_table)
    if fault := report.fault:
        raise BadLog(fault.version or 1, fault.detail)
    if report.table is None:
        rules = next(check for check in report.checks if check.name == "rules")
        raise BadLog(rules.version or 1, rules.detail if rules.status == "skipped" else "A secret is lost.")
    return LoadedMatch(require_rules(report.table.game, report.table.rules), report.table)
