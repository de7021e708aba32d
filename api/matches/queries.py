"""Reads a match with its code, details, names and shares in one statement, since every move needs them."""

from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import msgspec
from django.db import DEFAULT_DB_ALIAS, connections
from django.utils import timezone

from api.accounts.authentication import admit
from api.accounts.services import Identity
from api.details.selectors import NO_DETAILS, Details, from_columns
from api.http.caller import Caller
from events import sql
from events.batching import Batched
from games.selectors.matches import SnapshotRow


class MatchRow(NamedTuple):
    snapshot: SnapshotRow
    code: str | None
    identities: dict[str, Identity]
    # The maker of each share, by its id.
    shares: dict[str, str]
    details: Details


JSON_OBJECT = {"postgresql": "json_object_agg({})::text", "sqlite": "json_group_object({})"}
JSON_ARRAY = {"postgresql": "json_build_array", "sqlite": "json_array"}
# Not strict, because SQLite has 0 and 1 for booleans.
decode_identities = msgspec.json.Decoder(dict[str, Identity], strict=False).decode
# Its one parameter is the present time.
MATCH_COLUMNS = """
    m.game, m.rules, m.version, m.stamp, m.snapshot,
    (SELECT code FROM games_invite WHERE "match" = m.id),
    (SELECT {names} FROM games_member s JOIN api_player p ON p.id = s.player WHERE s."match" = m.id),
    (SELECT {shares} FROM api_share h WHERE h."match" = m.id AND (h.expires_at IS NULL OR h.expires_at > %s)),
    d.title, d.description, d.is_published, d.agreed, d.withdrawn, d.revision
"""
JOIN_DETAILS = 'LEFT JOIN api_matchdetails d ON d."match" = m.id'
READ_MATCH = f"SELECT {MATCH_COLUMNS} FROM games_match m {JOIN_DETAILS} WHERE m.id = %s"
CALLER_AND_MATCH = f"""
    SELECT CAST(t.id AS text), CAST(c.id AS text), c.name, c.is_staff, c.is_bot, c.is_banned, t.last_used_on,
        {MATCH_COLUMNS}
    FROM api_token t JOIN api_player c ON c.id = t.player_id LEFT JOIN games_match m ON m.id = %s
    {JOIN_DETAILS}
    WHERE t.digest = %s
"""
# PostgreSQL reads a whole batch in one round trip, from a JSON array of pairs. SQLite has no round trips.
_OF_ONE_PAIR = CALLER_AND_MATCH % ("clock.now", "(pair ->> 0)::uuid", "pair ->> 1")
CALLERS_AND_MATCHES = f"""
    SELECT found.* FROM (SELECT %s::timestamptz) AS clock (now)
    CROSS JOIN json_array_elements(%s::json) WITH ORDINALITY AS wanted (pair, position)
    LEFT JOIN LATERAL ({_OF_ONE_PAIR} LIMIT 1) AS found ON true
    ORDER BY position
"""


def read_match(match: str) -> MatchRow | None:
    row = _fetch_one(READ_MATCH, [match])
    return _match_row(match, row) if row else None


def read_caller_and_match(token_digest: str, match: str) -> tuple[Caller | None, MatchRow | None]:
    row = _read_in_batch((match, token_digest))
    if row is None or row[0] is None:
        return None, None
    return admit(*row[:7]), _match_row(match, row[7:]) if row[7] else None


@Batched
def _read_in_batch(pairs: list[tuple[str, str]]) -> list[Any]:
    if connections[DEFAULT_DB_ALIAS].vendor != "postgresql":
        return [_fetch_one(CALLER_AND_MATCH, pair) for pair in pairs]
    return _fetch(CALLERS_AND_MATCHES, [sql.to_json(pairs)])


@cache
def _in_dialect(statement: str, vendor: str) -> str:
    as_object = JSON_OBJECT[vendor].format
    names = as_object(f"p.id, {JSON_ARRAY[vendor]}(p.name, p.is_bot)")
    return statement.format(names=names, shares=as_object("h.id, h.player_id"))


def _fetch_one(statement: str, values: Sequence[str]) -> Any:
    return next(iter(_fetch(statement, values)), None)


def _fetch(statement: str, values: Sequence[str]) -> list[Any]:
    connection = connections[DEFAULT_DB_ALIAS]
    now = connection.ops.adapt_datetimefield_value(timezone.now())
    return sql.fetch(connection, _in_dialect(statement, connection.vendor), [now, *values])


def _match_row(match: str, row: Sequence[Any]) -> MatchRow:
    *snapshot, code, names, shares = row[:8]
    details = NO_DETAILS if row[8] is None else from_columns(row[8:])
    names, shares = decode_identities(names or "{}"), msgspec.json.decode(shares or "{}")
    return MatchRow(SnapshotRow(match, *snapshot), code, names, shares, details)
