"""Writes the JSON export, and reads it back even after another tool has reformatted or re-encoded it."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple, NoReturn

import msgspec

from events.chain import Entry, Json, canonical
from games.engine.game import AnyGame
from games.engine.narration import Narrator
from games.engine.table import AnyTable

FORMAT = 1
MAX_DEPTH = 32
# RFC 8785 writes numbers as doubles, which hold no larger integer exactly.
MAX_NUMBER = 2**53 - 1
FIELDS = frozenset(Entry.__struct_fields__)
NOT_TEXT = "it is not text in UTF-8, UTF-16 or UTF-32"


class NotAnExport(ValueError):
    """The file is not an export. The message gives the reason, and follows "FILE is not an export:"."""


class NotJson(NotAnExport):
    pass


class Export(NamedTuple):
    document: Json
    log: list[Entry]


def document(game: AnyGame, now: AnyTable, seen: Sequence[Entry], players: Mapping[str, str]) -> Json:
    """An export, without its signature."""
    narrator = Narrator(game, now, players)
    events = [msgspec.structs.asdict(each) | {"text": narrator.tell(each)} for each in seen]
    return {"format": FORMAT, "players": dict(sorted(players.items())), "events": events}


def dump(export: Json) -> bytes:
    """Write one event on each line, in ASCII, so that no editor or shell can corrupt a sealed text."""
    encode = json.JSONEncoder(separators=(",", ":")).encode
    start = encode({field: value for field, value in export.items() if field != "events"}).removesuffix("}")
    events = ",\n".join(map(encode, export["events"]))
    return f'{start},"events":[\n{events}\n]}}\n'.encode()


def write(game: AnyGame, now: AnyTable, seen: Sequence[Entry], players: Mapping[str, str]) -> bytes:
    """An unsigned export, for a match that no server has hosted."""
    return dump(document(game, now, seen, players))


def read(content: bytes) -> list[Entry]:
    """The events of an export. Raises NotAnExport."""
    return parse(content).log


def parse(content: str | bytes, first_line: int = 1) -> Export:
    """Raises NotAnExport. `first_line` is where the content starts in its file."""
    document = _load(content, first_line)
    if isinstance(document, list):
        raise NotAnExport("it is a list, not an object. `jq -c '.[]'` puts each of its items on a line")
    if not isinstance(document, dict):
        raise NotAnExport("it is JSON, but not an object with `format` and `events`")
    if "events" not in document and isinstance(document.get("detail"), str):
        raise NotAnExport(f"it is an error from the server: {document['detail'][:200].rstrip('.')}")
    if type(document.get("format")) is not int:
        raise NotAnExport("it is JSON, but has no `format` number. Save /api/v1/matches/ID/export")
    if document["format"] != FORMAT:
        raise NotAnExport(f"it has format {document['format']}, and this build reads format {FORMAT}")
    events = document.get("events")
    if not isinstance(events, list) or not events:
        raise NotAnExport("it has no list of `events`")
    return Export(document, [_entry(number, event) for number, event in enumerate(events, 1)])


def _load(content: str | bytes, first_line: int) -> Any:
    try:
        return json.loads(
            content,
            object_pairs_hook=_object,
            parse_int=_integer,
            parse_float=_reject_non_integer,
            parse_constant=_reject_non_integer,
        )
    except UnicodeError:
        raise NotAnExport(NOT_TEXT) from None
    except json.JSONDecodeError as error:
        if not error.doc or error.doc.isspace():
            raise NotAnExport("it is empty") from None
        line = first_line + error.lineno - 1
        raise NotJson(f"it is not JSON (line {line}, column {error.colno}: {error.msg})") from None
    except RecursionError:
        raise NotAnExport(f"it nests more than {MAX_DEPTH} deep") from None


def _object(pairs: list[tuple[str, Any]]) -> Json:
    members = dict(pairs)
    # JSON parsers disagree on which duplicate key wins, so another tool could show an unverified value.
    if len(members) < len(pairs):
        [(key, _)] = Counter(key for key, _ in pairs).most_common(1)
        raise NotAnExport(f"an object has the key `{key[:40]}` twice")
    return members


def _integer(digits: str) -> int:
    if len(digits) > 20 or abs(number := int(digits)) > MAX_NUMBER:
        raise NotAnExport(f"it has a number beyond {MAX_NUMBER:,}")
    return number


def _reject_non_integer(digits: str) -> NoReturn:
    raise NotAnExport(f"it has the number {digits[:40]}, and an export has only integers")


def _entry(number: int, event: object) -> Entry:
    if not isinstance(event, dict):
        raise NotAnExport(f"event {number} is not an object")
    if unknown := event.keys() - FIELDS - {"text"}:
        raise NotAnExport(f"event {number} has the unknown field `{min(unknown)[:40]}`")
    if _is_too_deep(event):
        raise NotAnExport(f"event {number} nests more than {MAX_DEPTH} deep")
    try:
        entry = msgspec.convert(event, Entry)
        canonical(entry)
    except msgspec.ValidationError as error:
        raise NotAnExport(f"event {number} is malformed ({error})") from None
    except UnicodeError:
        raise NotAnExport(f"event {number} has half of a surrogate pair") from None
    return entry


def _is_too_deep(event: Json) -> bool:
    level: list[Any] = [event]
    for _ in range(MAX_DEPTH):
        inside = (each for value in level for each in (value.values() if isinstance(value, dict) else value))
        if not (level := [each for each in inside if isinstance(each, dict | list)]):
            return False
    return True
