"""The status, the meaning and the facts of each error code, other than those of a game's rules."""

from collections.abc import Mapping
from textwrap import indent
from typing import NamedTuple


class ErrorCode(NamedTuple):
    status: int
    meaning: str


ERROR_CODES = {
    "malformed": ErrorCode(400, "The request can't be read, or its body is not JSON."),
    "invalid": ErrorCode(400, "A field is wrong, missing or unknown."),
    "unauthenticated": ErrorCode(401, "The token is missing, unknown or deleted, or its share has ended."),
    "banned": ErrorCode(
        401, "Staff have banned this player. Keep the token: it works again if they lift the ban."
    ),
    "sign_in_failed": ErrorCode(
        401, "The code, passkey or ID token is wrong, used, expired or linked to nobody."
    ),
    "link_failed": ErrorCode(400, "The code, passkey or ID token is wrong, used or expired."),
    "invitation_needed": ErrorCode(403, "This club is closed. Send an invitation, or the code of a match."),
    "blocked_by_host": ErrorCode(403, "The host does not want to play with you."),
    "turned_off": ErrorCode(404, "This server lacks the setting for this feature."),
    "forbidden": ErrorCode(403, "You lack the permission. A share's token only reads its own match."),
    "not_seated": ErrorCode(403, "Only someone with a seat may do this."),
    "not_host": ErrorCode(403, "Only the host, or whoever it belongs to, may do this."),
    "removed": ErrorCode(403, "The host or staff have removed you from this match."),
    "not_found": ErrorCode(404, "There is no such thing, or you may not see it."),
    "method_not_allowed": ErrorCode(405, "This route does not take this method."),
    "not_acceptable": ErrorCode(406, "`Accept` rules out what this route answers with."),
    "request_timeout": ErrorCode(408, "The request did not arrive in time."),
    "stale_version": ErrorCode(409, "The match is not at `expected_version`."),
    "not_your_turn": ErrorCode(409, "The match is waiting for another seat."),
    "not_active": ErrorCode(409, "The match has not started, or is over."),
    "already_started": ErrorCode(409, "The match has left its lobby."),
    "already_seated": ErrorCode(409, "The queue has already started your match."),
    "match_full": ErrorCode(409, "No seat is free."),
    "too_few_players": ErrorCode(409, "More seats must be taken first."),
    "too_many_matches": ErrorCode(409, "You have too many unfinished matches."),
    "too_many_tokens": ErrorCode(409, "You have too many tokens."),
    "too_many": ErrorCode(409, "You have reached the limit on things of this kind."),
    "already_linked": ErrorCode(409, "This way of signing in belongs to another player."),
    "not_finished": ErrorCode(409, "The match must be over first."),
    "not_claimable": ErrorCode(409, "The match has not waited long enough for someone else."),
    "no_takeback": ErrorCode(409, "There is no move that you can take back, or no request to decline."),
    "too_large": ErrorCode(413, "The body is too large."),
    "unsupported_media_type": ErrorCode(415, "The body is not `application/json`."),
    "too_many_moves": ErrorCode(422, "Your seat has made the most moves that a match allows."),
    "idempotency_key_reused": ErrorCode(422, "This key was used with another body."),
    "throttled": ErrorCode(429, "You have reached a rate or a limit."),
    "headers_too_large": ErrorCode(431, "The URL and headers are too large."),
    "internal": ErrorCode(500, "The server has failed."),
    "unavailable": ErrorCode(
        503,
        "The server is busy or stopping, can't reach its database or an issuer, or lacks this match's rules.",
    ),
}

PROOF_FACTS = {
    "reason": "Why the passkey was refused, for a developer.",
    "origin": "Where passkeys work.",
    "claim": "The claim that the ID token lacks.",
}
# A problem has only those of its code's facts that apply to it.
FACTS_BY_CODE = {
    "malformed": {"line": "Where the JSON goes wrong, from 1.", "column": "The column in that line, from 1."},
    "invalid": {
        "field": "The path of the first field that is wrong.",
        "expected": "The JSON type or the format that it must have.",
        "min": "The smallest number or length that is allowed.",
        "max": "The largest number or length that is allowed.",
        "above": "What a number must be more than.",
        "below": "What a number must be less than.",
        "allowed": "The values that are allowed.",
        "pattern": "The regular expression that a text must match.",
        "option": "The option of the game that can't have this value.",
        "max_local": "The most characters before the @ of a mail address.",
        "max_uses": "The most uses of an invitation.",
        "max_days": "The most days that an invitation lasts.",
        "game": "The game's id.",
        "seat": "The seat's number.",
        "level": "The bot's level.",
        "version": "The version of the event or the position.",
        "reason": "The ending that the position has reached.",
        "command": "The command's type.",
        "by": "Who gave the command.",
    },
    "sign_in_failed": PROOF_FACTS,
    "link_failed": PROOF_FACTS,
    "forbidden": {"match": "The match that the share reads."},
    "not_found": {
        "game": "The game's id.",
        "allowed": "The games, or the versions of the rules, that there are.",
        "seat": "The seat's number.",
        "version": "The version that was asked for.",
        "min": "The first version.",
        "max": "The last version.",
    },
    "method_not_allowed": {"allowed": "The route's methods."},
    "not_acceptable": {"allowed": "The media types that the route answers with."},
    "request_timeout": {"seconds": "How long a request may take to arrive."},
    "stale_version": {"expected": "The `expected_version` that was sent.", "current": "The match's version."},
    "not_your_turn": {"waiting_for": "The seats whose move is awaited.", "by": "Who gave the command."},
    "already_seated": {"match": "The match that has started."},
    "match_full": {"max": "How many seats the match has."},
    "too_few_players": {"min": "How many seats must be taken.", "taken": "How many are."},
    "too_many_matches": {"max": "The limit."},
    "too_many_tokens": {"max": "The limit."},
    "too_many": {"max": "The limit."},
    "not_claimable": {"claimable_at": "From when the match can be claimed."},
    "no_takeback": {
        "reason": "`not_allowed`, `no_move`, `secret`, `roll`, `resignation`, `already_asked`, `limit` or "
        "`not_requested`."
    },
    "too_large": {"max": "The limit, in bytes."},
    "unsupported_media_type": {"allowed": "The media types that a body may have."},
    "too_many_moves": {"max": "The limit."},
    "throttled": {"retry_after": "Seconds to wait.", "max": "How many may be open at once."},
    "headers_too_large": {"max": "The limit, in bytes."},
    "unavailable": {
        "issuer": "The URL of the issuer.",
        "game": "The id of the game that the server lacks.",
        "rules": "The version of its rules.",
        "engine": "The version of the engine that the server lacks.",
        "version": "The version of the event that is lost or can't be read.",
    },
}

# The codes in a problem's `errors`. Their facts are those of `invalid`.
FIELD_CODES = {
    "required": "It is missing.",
    "unknown_field": "There is no such field.",
    "wrong_type": "It is not of the type in `expected`.",
    "too_small": "It is less than `min`, or not more than `above`.",
    "too_big": "It is more than `max`, or not less than `below`.",
    "too_short": "It has fewer than `min` characters or items.",
    "too_long": "It has more than `max` characters or items.",
    "too_deep": "It is nested more than `max` deep.",
    "not_allowed": "It is none of `allowed`.",
    "wrong_form": "It does not match `pattern`, or is not written as `message` says.",
    "invalid_value": "It breaks another rule, which `message` gives.",
}


def listed(meanings: Mapping[str, str]) -> str:
    """A list in Markdown."""
    return "\n".join(f"- `{name}`: {meaning}" for name, meaning in meanings.items())


def listed_facts(by_code: Mapping[str, Mapping[str, str]]) -> str:
    """A nested list in Markdown."""
    return "\n".join(f"- `{code}`\n{indent(listed(facts), '  ')}" for code, facts in by_code.items())


def status_of(code: str) -> int:
    """A game's own codes have the status 422."""
    return ERROR_CODES[code].status if code in ERROR_CODES else 422
