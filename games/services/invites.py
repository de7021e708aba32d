"""Invite codes, which are easy to read aloud and to type."""

import re
import secrets
import unicodedata

from games.models import Invite

# Crockford's base 32, which has no letter that looks like a digit.
ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
LOOK_ALIKES = str.maketrans("OIL", "011")
LENGTH = 8


def _with_dash(letters: str) -> str:
    return f"{letters[:4]}-{letters[4:]}"


def renew(match: str) -> None:
    """Give the match a code that it has not had. The old one stops working."""
    while True:
        code = _with_dash("".join(secrets.choice(ALPHABET) for _ in range(LENGTH)))
        if not Invite.objects.filter(code=code).exists():
            break
    Invite.objects.bulk_create(
        [Invite(match=match, code=code)],
        update_conflicts=True,
        update_fields=["code"],
        unique_fields=["match"],
    )


def codes_of(matches: list[str]) -> dict[str, str]:
    return dict(Invite.objects.filter(match__in=matches).values_list("match", "code"))


def match_of(typed: str) -> str | None:
    letters = re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(LOOK_ALIKES)
    return Invite.objects.filter(code=_with_dash(letters)).values_list("match", flat=True).first()
