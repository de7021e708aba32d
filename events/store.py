"""Reads the log. A cursor is always one match's version: a global sequence can skip a slow commit."""

from collections.abc import Collection, Iterator
from functools import reduce
from operator import or_

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Q, QuerySet
from django.db.models.expressions import RawSQL
from msgspec.structs import replace

from events import sql
from events.chain import Entry, Json, canonical
from events.models import StoredEvent

PAGE = 1000

_decode = msgspec.json.Decoder(Entry).decode
_decode_sealed = msgspec.json.Decoder(Json).decode

# An event's free text, or NULL. The ORM takes longer to build a subquery than the database takes to run it.
TEXT = RawSQL(
    'SELECT sealed FROM events_text WHERE "match" = events_event."match" AND version = events_event.version',
    (),
)
# Hand-written, because a move's answer and its streams need them.
_SELECT = f'SELECT entry, ({TEXT.sql}) FROM events_event WHERE "match" = %s AND version {{}} ORDER BY version'
RANGE = _SELECT.format("BETWEEN %s AND %s")
PICK = {
    "postgresql": _SELECT.format("= ANY (ARRAY (SELECT json_array_elements_text(%s::json)::int))"),
    "sqlite": _SELECT.format("IN (SELECT value FROM json_each(%s))"),
}


def text_of(entry: Entry) -> str:
    return canonical(entry).decode()


def joined(entry: Entry, text: str | None) -> Entry:
    """An event with the free text that is stored beside it. Release 1.0.0 writes it in the event's row."""
    return entry if text is None else replace(entry, sealed=_decode_sealed(text))


def read(match: str, after: int = 0, until: int | None = None) -> Iterator[Entry]:
    """The events after one version, up to and including another. They are fetched a page at a time."""
    while until is None or after < until:
        last = after + PAGE if until is None else min(after + PAGE, until)
        page = _fetch(RANGE, match, after + 1, last)
        yield from page
        if not page or page[-1].version < last:
            return
        after = last


def pick(match: str, versions: Collection[int]) -> list[Entry]:
    if not versions:
        return []
    return _fetch(PICK[connections[DEFAULT_DB_ALIAS].vendor], match, sql.to_json(list(versions)))


def containing(match: str, fragment: str) -> list[Entry]:
    """The events whose canonical form, without its free text, holds this fragment."""
    return _entries(StoredEvent.objects.filter(match=match, entry__contains=fragment))


def of_types(matches: Collection[str], types: Collection[str]) -> list[Entry]:
    """The events of some types in several matches, in the order of their versions."""
    fragments = reduce(or_, (Q(entry__contains=f'"type":"{name}"') for name in types))
    found = _entries(StoredEvent.objects.filter(fragments, match__in=matches))
    # A command, or an event's data, may hold the same fragment.
    return [entry for entry in found if entry.type in types]


def matches() -> Iterator[str]:
    """The id of every match in the log."""
    firsts = StoredEvent.objects.filter(version=1).order_by("match").values_list("match", flat=True)
    page = list(firsts[:PAGE])
    while page:
        yield from page
        page = list(firsts.filter(match__gt=page[-1])[:PAGE])


def _fetch(statement: str, *values: object) -> list[Entry]:
    rows = sql.fetch(connections[DEFAULT_DB_ALIAS], statement, values)
    return [joined(_decode(row), text) for row, text in rows]


def _entries(rows: QuerySet[StoredEvent]) -> list[Entry]:
    return [joined(_decode(row), text) for row, text in rows.order_by("version").values_list("entry", TEXT)]
