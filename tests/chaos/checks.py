"""Compares the answers that the clients received with the final log."""

from typing import NamedTuple

from games.engine.lifecycle import COMMANDS


class Violation(NamedTuple):
    kind: str
    table: str | None
    detail: str


def hashed(events):
    """Events without the fields that depend on when they were read."""
    return [{name: value for name, value in e.items() if name not in ("sealed", "text")} for e in events]


def lost(record, log):
    for key, events in record.acknowledged.items():
        first = events[0]["version"]
        if hashed(log[first - 1 :][: len(events)]) != hashed(events):
            yield f"move {key} was acknowledged as event {first}, which the log does not hold"


def doubled(record, log):
    """Every request was tried until answered, so each move in the log must be an acknowledged one."""
    acknowledged = {events[0]["hash"] for events in record.acknowledged.values()}
    for event in log:
        command = event["command"]
        is_move = command and command["by"] == "player" and command["type"] not in COMMANDS
        if is_move and event["hash"] not in acknowledged:
            yield f"event {event['version']} is a move that was never acknowledged"
    for key, events in record.resent.items():
        if hashed(events or []) != hashed(record.acknowledged[key]):
            yield f"move {key} got a different answer when it was sent again"


def stuck(record, log):
    if record.stuck_at is not None:
        yield f"no bot or automaton moved after event {record.stuck_at}"
    if log[-1]["type"] != "match_finished":
        yield "it did not finish when everyone had resigned"


def stream(record, log):
    if not record.stream_ended:
        yield "its stream never ended"
    if hashed(record.streamed) != hashed(log):
        yield f"its stream of {len(record.streamed)} events differs from its log of {len(log)}"
    elif any(seen["sealed"] not in (None, e["sealed"]) for seen, e in zip(record.streamed, log, strict=True)):
        yield "its stream held a sealed part that its log does not"


def violations_of(record, log):
    for check in (lost, doubled, stuck, stream):
        for detail in check(record, log):
            yield Violation(check.__name__, record.table, f"In match {record.id}, {detail}.")
