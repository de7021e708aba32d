"""Compares the answers that the clients received with the final logs."""

from base64 import urlsafe_b64decode
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PublicKey
from msgspec import json

from games.engine.lifecycle import COMMANDS


class Violation(NamedTuple):
    kind: str
    group: str | None
    detail: str


class Digest(NamedTuple):
    """Stands for an event, since a long round receives too many to keep."""

    version: int
    content: bytes


def digests(events):
    """They leave out the fields that depend on when an event was read."""
    fixed = (event | {"sealed": None, "text": None} for event in events)
    return [Digest(event["version"], sha256(json.encode(event, order="sorted")).digest()) for event in fixed]


@dataclass
class Record:
    """The answers that the clients of one match received."""

    id: str
    token: str
    is_streamed: bool
    # The events of each acknowledged move, by its idempotency key.
    acknowledged: dict = field(default_factory=dict)
    # The answer to an acknowledged move that was sent again: its events, or None for a refusal.
    resent: dict = field(default_factory=dict)
    # The first versions of the moves that were acknowledged with `Idempotent-Replay`.
    replayed: set = field(default_factory=set)
    # The first versions of the moves whose web process died between their commit and their answer.
    struck: list = field(default_factory=list)
    # The match's version in the answer to each agreement to a takeback.
    takebacks: list = field(default_factory=list)
    streamed: list = field(default_factory=list)
    streamed_sealed: list = field(default_factory=list)
    stream_ended: bool = False
    longest_wait: float = 0.0


def lost(record, log):
    logged = digests(log)
    for key, events in record.acknowledged.items():
        first = events[0].version
        if logged[first - 1 : first - 1 + len(events)] != events:
            yield f"move {key} was acknowledged as event {first}, which the log does not hold"


def doubled(record, log):
    """Every request was tried until answered, so each move in the log must be an acknowledged one."""
    acknowledged = {events[0] for events in record.acknowledged.values()}
    commands = [event for event in log if event["command"] and event["command"]["by"] == "player"]
    for move in digests(event for event in commands if event["command"]["type"] not in COMMANDS):
        if move not in acknowledged:
            yield f"event {move.version} is a move that was never acknowledged"
    for key, events in record.resent.items():
        if events != record.acknowledged[key]:
            yield f"move {key} got a different answer when it was sent again"


def stuck(record, log):
    if log[-1]["type"] != "match_finished":
        yield "it did not finish when everyone had resigned"


def stream(record, log):
    if not record.is_streamed:
        return
    if not record.stream_ended:
        yield "its stream never ended"
    if record.streamed != digests(log):
        yield f"its stream of {len(record.streamed)} events differs from its log of {len(log)}"
    elif any(seen not in (None, e["sealed"]) for seen, e in zip(record.streamed_sealed, log, strict=True)):
        yield "its stream held a sealed part that its log does not"


def takeback(record, log):
    logged = [event["version"] for event in log if event["type"] == "move_taken_back"]
    if logged != record.takebacks:
        yield f"takebacks were acknowledged at versions {record.takebacks}, and logged at {logged}"


def replay(record, log):
    for version in set(record.struck) - record.replayed:
        yield f"the move at event {version} was committed and unanswered, but its retry got no replay"


def faults_of(record, log):
    for check in (lost, doubled, stuck, stream, takeback, replay):
        for detail in check(record, log):
            yield check.__name__, f"In match {record.id}, {detail}."


def _decode(text):
    return urlsafe_b64decode(text + "==")


def public_keys(published):
    usable = [key for key in published["keys"] if key["status"] != "revoked"]
    return {key["kid"]: Ed25519PublicKey.from_public_bytes(_decode(key["x"])) for key in usable}


def wrong_heads(heads, keys, hashes):
    """`hashes` has the hash of each event, by match."""
    for head in heads:
        signed, _, signature = head.rpartition(".")
        header, claims = (json.decode(_decode(part)) for part in signed.split("."))
        match, version = claims["match"], claims["version"]
        try:
            keys[header["kid"]].verify(_decode(signature), signed.encode())
        except (KeyError, InvalidSignature):
            yield f"In match {match}, no published key signed the head at version {version}."
        if header["typ"] != "tabletop-head" or hashes.get(match, [])[version - 1 : version] != [
            claims["head"]
        ]:
            yield f"In match {match}, the head that was signed at version {version} is not in the log."
