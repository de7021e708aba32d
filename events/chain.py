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


def hashed_part(entry: Entry) -> Json:
    """The public fields of an event. The seal replaces the sealed part."""
    return {
        "match": entry.match,
        "version": entry.version,
        "type": entry.type,
        "seat": entry.seat,
        "at": entry.at,
        "command": entry.command,
        "data": entry.data,
        "seal": entry.seal,
    }


def hash_of(entry: Entry, previous: str | None) -> str:
    return digest(hashed_part(entry) | {"previous": previous})


def timestamp(moment: datetime) -> str:
    """RFC 3339 in UTC, always with six decimals, so that the text sorts as the time does."""
    return moment.astimezone(UTC).isoformat(timespec="microseconds").replace("+00:00", "Z")
