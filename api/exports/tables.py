"""The rows of the CSV exports: a match's events, and a search's matches or their seats."""

from collections.abc import Iterator, Mapping, Sequence

from api.exports import spreadsheet
from api.exports.spreadsheet import Cell, time_cell
from api.matches.schemas.responses import Summary
from events.chain import Entry, Json, canonical
from games.engine import takeback_events
from games.engine.game import AnyGame, by_type
from games.engine.narration import Narrator
from games.engine.table import AnyTable

Row = dict[str, Cell]

TAKEBACK_TYPES = by_type(takeback_events.EVENTS)
EVENT_COLUMNS = ("version", "at_utc", "type", "seat", "name", "by", "text", "data", "sealed", "hash")
_OF_MATCH = ("match", "game", "title", "status", "visibility", "created_at_utc", "updated_at_utc")
MATCH_COLUMNS = (*_OF_MATCH, "seats", "players", "winners", "outcome", "version", "head", "problem")
SEAT_COLUMNS = (
    *_OF_MATCH,
    "seat",
    "name",
    "player",
    "kind",
    "level",
    "resigned",
    "won",
    "outcome",
    "problem",
)


def events_csv(game: AnyGame, now: AnyTable, seen: Sequence[Entry], players: Mapping[str, str]) -> bytes:
    narrator = Narrator(game, now, players)

    def row(entry: Entry) -> Sequence[Cell]:
        # Seats move up in a lobby, so only the events of play name theirs.
        seat = entry.seat if entry.type in game.event_types or entry.type in TAKEBACK_TYPES else None
        name = None if seat is None else narrator.seat_names[seat]
        what = entry.version, time_cell(entry.at), entry.type
        who = entry.seat, name, (entry.command or {}).get("by")
        return *what, *who, narrator.tell(entry), _json(entry.data), _json(entry.sealed), entry.hash

    return spreadsheet.header(EVENT_COLUMNS) + spreadsheet.lines(map(row, seen))


def match_rows(match: Summary) -> Iterator[Row]:
    labels = [seat["label"] for seat in match["seats"]]
    yield _of_match(match) | {
        "seats": len(labels),
        "players": ", ".join(labels),
        "winners": ", ".join(labels[seat] for seat in _winners(match)),
        "version": match["version"],
        "head": match["head"],
    }


def seat_rows(match: Summary) -> Iterator[Row]:
    """A match without seats still has a row."""
    if not match["seats"]:
        yield _of_match(match)
    for seat in match["seats"]:
        yield _of_match(match) | {
            "seat": seat["seat"],
            "name": seat["label"],
            "player": str(seat["player"]["id"]) if seat["player"] else None,
            "kind": seat["kind"],
            "level": seat["level"],
            "resigned": int(seat["resigned"]),
            "won": int(seat["seat"] in _winners(match)) if match["outcome"] else None,
        }


def _of_match(match: Summary) -> Row:
    return {
        "match": match["id"],
        "game": match["game"],
        "title": match["title"],
        "status": match["status"],
        "visibility": match["visibility"],
        "created_at_utc": time_cell(match["created_at"]),
        "updated_at_utc": time_cell(match["updated_at"]),
        "outcome": match["outcome_text"],
    }


def _winners(match: Summary) -> Sequence[int]:
    return match["outcome"]["winners"] if match["outcome"] else []


def _json(value: Json | None) -> str | None:
    return None if value is None else canonical(value).decode()
