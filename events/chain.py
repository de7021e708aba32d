"""The stored form of an event, and the hashes that chain a match's events together. Pure."""

from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

import msgspec

Json = dict[str, Any]

# Equal to RFC 8785 for the values in a log, where numbers are integers and keys are ASCII.
canonical = msgspec.json.Encoder(order="sorted").encode


class Entry(msgspec.Struct, frozen=True):
    """One event of a match's log."""

    match: str
    version: int
    type: str
    seat: int | None
    at: str
    command: Json | None
    data: Json
    seal: str | None
    sealed: Json | None
    hash: str


def digest(value: object) -> str:
    return sha256(canonical(value)).hexdigest()


class _Link(msgspec.Struct, gc=False):
    """The content of an event's hash. The fields are in sorted order, so only their values need sorting."""

    at: str
    command: Json | None
    data: Json
    match: str
    previous: str | None
    seal: str | None
    seat: int | None
    type: str
    version: int


_encode_link = msgspec.json.Encoder(order="deterministic").encode


def hashed_part(entry: Entry) -> Json:
    """The public fields of an event. The seal replaces the sealed part."""
    return {name: getattr(entry, name) for name in _Link.__struct_fields__ if name != "previous"}


def hash_of(entry: Entry, previous: str | None) -> str:
    link = _Link(
        entry.at,
        entry.command,
        entry.data,
        entry.match,
        previous,
        entry.seal,
        entry.seat,
        entry.type,
        entry.version,
    )
    return sha256(_encode_link(link)).hexdigest()


def timestamp(moment: datetime) -> str:
    """RFC 3339 in UTC, always with six decimals, so that the text sorts as the time does."""
    utc = moment.astimezone(UTC)
    # Formatting an offset would take as long as all the rest.
    return datetime.combine(utc, utc.time()).isoformat("T", "microseconds") + "Z"
