"""Hides the live codes and tokens that players have pasted into their talk, cards, titles or names."""

import re

from api.accounts import codes
from api.chunking import chunked
from api.models.devices import DeviceCode, Invitation
from games.models import Invite
from games.services import invites

MASK = "[hidden]"
# A player's or a share's.
TOKEN = re.compile(r"r[ts]_[\w-]{43}", re.ASCII)
# Any word of eight or twelve letters has this form, so only those that are live codes are hidden.
# The patterns only look ahead, so that a word beside a code can't take a part of it.
CODES = [
    re.compile(rf"(?ai)(?<![a-z0-9])(?=([a-z0-9]{{4}}(?:[- ]?[a-z0-9]{{4}}){{{more}}})(?![a-z0-9]))")
    for more in (1, 2)
]
MAX_PER_QUERY = 10_000


def masked(html: str) -> str:
    words = {word for pattern in CODES for word in pattern.findall(html)}
    live = {code for chunk in chunked(words, MAX_PER_QUERY) for code in _live(chunk)}
    html = TOKEN.sub(MASK, html)
    for code in live:
        html = html.replace(code, MASK)
    return html


def _live(words: list[str]) -> set[str]:
    stored = {
        word: codes.digest(word) if len(word) >= codes.LENGTH else invites.as_stored(word) for word in words
    }
    wanted = set(stored.values())
    found = {
        *Invite.objects.filter(code__in=wanted).values_list("code", flat=True),
        *DeviceCode.objects.filter(digest__in=wanted).values_list("digest", flat=True),
        *Invitation.objects.filter(digest__in=wanted).values_list("digest", flat=True),
    }
    return {word for word in words if stored[word] in found}
