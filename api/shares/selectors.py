from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.utils import timezone

from api.models import Share

# No player's token starts like this.
TOKEN_PREFIX = "rs_"


class SharedMatch(NamedTuple):
    """The match that a share's token opens. A request with such a token has no caller."""

    share: str
    match: str


def live_shares() -> QuerySet[Share]:
    """Oldest first. `api.matches.queries` has the same condition in SQL."""
    unexpired = Q(expires_at=None) | Q(expires_at__gt=timezone.now())
    return Share.objects.filter(unexpired).order_by("created_at", "id")


def find_shared_match(digest: str) -> SharedMatch | None:
    return next(map(SharedMatch._make, live_shares().filter(digest=digest).values_list("id", "match")), None)


def makers_by_match(shares: QuerySet[Share]) -> dict[str, dict[str, str]]:
    """For each match that has any of these shares, their makers by the shares' ids."""
    found: dict[str, dict[str, str]] = {}
    for match, share, player in shares.values_list("match", "id", "player"):
        found.setdefault(match, {})[share] = player
    return found
