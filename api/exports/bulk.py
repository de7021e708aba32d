"""The results of a search as one file, made a chunk at a time."""

import logging
from collections.abc import Callable, Iterable, Iterator, Sequence
from time import monotonic
from typing import NamedTuple

from django.db import Error as DatabaseError

from api.exports import spreadsheet, tables
from api.exports.logs import with_log
from api.exports.signing import signed_export
from api.http import problems
from api.http.caller import Caller
from api.http.operation import encode
from api.matches import queries, searching
from api.matches.lookups import Lookups
from api.matches.presenter import MatchPresenter
from api.matches.schemas.responses import Summary
from api.models import Token
from games.engine.shapes import Refusal
from games.exports import json_file
from games.selectors.matches import MatchUnavailable, from_row
from games.selectors.search import Search, find_ids

logger = logging.getLogger(__name__)

# A chunk ends with the match that passes either limit.
CHUNK_BYTES = 128 * 1024
CHUNK_SECONDS = 0.05


class Format(NamedTuple):
    start: bytes
    match: Callable[[MatchPresenter], bytes]
    # The line that takes the place of one match or, without a match, of all that are left.
    problem: Callable[[Refusal, str | None], bytes]

    def last_line(self, reason: Refusal) -> bytes:
        return self.problem(
            Refusal(reason.code, f"This file is incomplete. {reason.detail}", **reason.facts), None
        )


def chunks(caller: Caller | None, search: Search, format: Format) -> Iterator[bytes]:
    ids = find_ids(searching.reader_of(caller), search)
    chunk = bytearray(format.start)
    while True:
        if caller and not _is_unchanged(caller):
            raise Refusal("unauthenticated", "The token no longer works, or its rights have changed.")
        ends_at = monotonic() + CHUNK_SECONDS
        for id in ids:
            chunk += _lines_of(id, caller, search, format)
            if len(chunk) >= CHUNK_BYTES or monotonic() >= ends_at:
                break
        else:
            yield bytes(chunk)
            return
        yield bytes(chunk)
        chunk.clear()


def _is_unchanged(caller: Caller) -> bool:
    return Token.objects.filter(
        id=caller.token, player__is_banned=False, player__is_staff=caller.is_staff
    ).exists()


def _lines_of(id: str, caller: Caller | None, search: Search, format: Format) -> bytes:
    """The match is read only now, since it may have been redacted or made private during a slow download."""
    try:
        if (row := queries.read_match(id)) is None:
            return b""
        match = from_row(row.snapshot)
        presenter = MatchPresenter(*match, caller, Lookups([match.table], row))
        return format.match(presenter) if searching.is_wanted(presenter, search) else b""
    except DatabaseError:
        raise
    except Refusal as refusal:
        reason = refusal
    except Exception:
        # A game's package may fail in any way.
        logger.exception("A match can't be exported.", extra={"match": id})
        reason = problems.INTERNAL
    return format.problem(
        Refusal(reason.code, f"Match {id} can't be exported. {reason.detail}", **reason.facts), id
    )


def _export_line(presenter: MatchPresenter) -> bytes:
    caller = presenter.caller
    presenter, log = with_log(presenter, lambda now: MatchPresenter(*now, caller))
    if len(log) != presenter.table.version:
        raise MatchUnavailable("Its log has lost events.")
    export = signed_export(presenter.game, presenter.table, log, presenter.names_in(log))
    # JSON escapes line breaks, so these are only the ones between events.
    return json_file.dump(export).replace(b"\n", b"") + b"\n"


def _problem_line(reason: Refusal, match: str | None) -> bytes:
    return encode({**problems.body_of(reason), "match": match}) + b"\n"


def _csv(columns: Sequence[str], rows_of: Callable[[Summary], Iterable[tables.Row]]) -> Format:
    def lines(rows: Iterable[tables.Row]) -> bytes:
        return spreadsheet.lines(map(row.get, columns) for row in rows)

    return Format(
        spreadsheet.header(columns),
        lambda presenter: lines(rows_of(presenter.summary())),
        lambda reason, match: lines([{"match": match or "INCOMPLETE", "problem": reason.detail}]),
    )


NDJSON = Format(b"", _export_line, _problem_line)
CSV = {
    "matches": _csv(tables.MATCH_COLUMNS, tables.match_rows),
    "seats": _csv(tables.SEAT_COLUMNS, tables.seat_rows),
}
