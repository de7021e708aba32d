"""The one place that decides who sees an event's sealed part."""

from collections.abc import Iterable

from msgspec.structs import replace

from events.chain import Entry
from games.engine.game import AnyGame, Texts
from games.engine.replay import event_of, event_shape
from games.engine.shapes import TextEvent
from games.engine.table import AnyTable


def has_free_text(game: AnyGame, entry: Entry) -> bool:
    return entry.seal is not None and issubclass(event_shape(game, entry.type), TextEvent)


def as_seen(game: AnyGame, now: AnyTable, seat: int | None, entry: Entry) -> Entry:
    """An event as a seat, or a spectator, may see it. `now` is the table at present."""
    if entry.sealed is None:
        return entry
    if has_free_text(game, entry):
        is_readable = entry.version not in now.redacted
    else:
        is_readable = now.status == "finished" or (
            seat is not None and event_of(game, entry).is_readable_by(seat)
        )
    return entry if is_readable else replace(entry, sealed=None)


def missing_texts(game: AnyGame, now: AnyTable, entries: Iterable[Entry]) -> list[int]:
    """The versions whose text is missing, although `now` does not count them as redacted."""
    gone = (entry for entry in entries if entry.sealed is None and entry.version not in now.redacted)
    return [entry.version for entry in gone if has_free_text(game, entry)]


def open_texts(game: AnyGame, now: AnyTable, entries: Iterable[Entry]) -> Texts:
    """The free text of these events by version, without the redacted texts."""
    seen = (as_seen(game, now, None, entry) for entry in entries if has_free_text(game, entry))
    return {entry.version: entry.sealed["text"] for entry in seen if entry.sealed}
