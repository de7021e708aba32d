"""Finds the unfinished matches whose invite codes a player may know. A ban renews those codes."""

from django.db.models import Q, QuerySet

from api.accounts import codes
from api.chunking import chunked
from api.models.devices import Admission
from events.models import StoredEvent
from games.models import Invite, Match

MAX_LOGS_PER_QUERY = 200


def naming(player: str, *conditions: Q) -> set[str]:
    """Those that meet the conditions, and whose log names the player. Only a log tells who left a lobby."""
    # Quotes in players' text are escaped in the log, and can't match.
    events = StoredEvent.objects.filter(entry__contains=f'"player":"{player}"')
    found: set[str] = set()
    for ids in chunked(_unfinished().filter(*conditions).values_list("id", flat=True), MAX_LOGS_PER_QUERY):
        found.update(events.filter(match__in=ids).values_list("match", flat=True).distinct())
    return found


def admitting(player: str) -> set[str]:
    """The one, if any, whose code let the player sign up."""
    live = Invite.objects.filter(match__in=_unfinished().values("id")).values_list("match", "code")
    return {
        match
        for admission in Admission.objects.filter(player=player)
        for match, code in live
        if codes.digest(code) == admission.digest
    }


def _unfinished() -> QuerySet[Match]:
    return Match.objects.exclude(status="finished")
