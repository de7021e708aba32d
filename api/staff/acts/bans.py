"""Bans a player, and lifts the ban."""

from datetime import timedelta

from django.db.models import Q, QuerySet
from django.utils import timezone

from api.accounts import codes
from api.accounts.services import lock_both
from api.chunking import chunked
from api.details import services as details
from api.guests import ending as guests
from api.models import Player
from api.models.devices import Admission
from api.models.mail import MailedCode
from api.models.queue import QueueEntry
from api.shares import services as shares
from api.sign_in.device_codes import services as device_codes
from api.staff.acts import invitations, seats
from api.staff.acts.record import Actor, existing
from events.models import StoredEvent
from games.engine.shapes import Refusal
from games.models import Delivery, Invite, Match, Member
from games.selectors.matches import load_available
from games.selectors.search import unfinished_matches_of
from games.services import invites, lobby

SLOWEST_COMMIT = timedelta(seconds=30)
MAX_LOGS_PER_QUERY = 200


def ban(actor: Actor, player: str, remove_seats: bool) -> int:
    """Returns the number of unfinished matches that the player still hosts or plays."""
    if player == actor.staff:
        raise Refusal("invalid", "You can't ban yourself.")
    # The search reads many logs, so it is made before the lock. Under it, only the latest changes are read.
    since = timezone.now() - SLOWEST_COMMIT
    left = _left_behind(player, _unfinished()) | _admitted_by(player)
    with lock_both(actor.staff, player) as found:
        if existing(found).is_banned:
            raise Refusal("invalid", "This player is already banned.")
        Player.objects.filter(id=player).update(is_banned=True)
        actor.record("ban", found)
        left |= _left_behind(player, _unfinished().filter(updated_at__gte=since))
        _leave_matches(actor, existing(found), left, remove_seats)
        shares.end_all_of(player)
        guests.end_all_of(player)
        invitations.revoke_known_to(actor, player)
        device_codes.cancel_all(player)
        MailedCode.objects.filter(Q(player=player) | Q(method__player=player)).delete()
        Delivery.objects.filter(player=player).delete()
        QueueEntry.objects.filter(player=player).delete()
        return unfinished_matches_of(player).count()


def unban(actor: Actor, player: str) -> None:
    with lock_both(actor.staff, player) as found:
        if not existing(found).is_banned:
            raise Refusal("invalid", "This player is not banned.")
        Player.objects.filter(id=player).update(is_banned=False)
        actor.record("unban", found)


def _leave_matches(actor: Actor, player: Player, left: set[str], remove_seats: bool) -> None:
    own = Member.objects.filter(player=player.id).values("match")
    known = Q(id__in=own) | Q(id__in=left)
    # A join checks the code under the match's lock.
    locked = Match.objects.select_for_update().filter(known).exclude(status="finished").order_by("id")
    unfinished = list(locked.values_list("id", flat=True))
    invites.renew(*Match.objects.filter(known).order_by("id").values_list("id", flat=True))
    for each in load_available(locked) if remove_seats else []:
        if lobby.staff_can_remove(each.table, player.id) and not seats.are_rivals(
            each, actor.staff, player.id
        ):
            seats.remove_locked(actor, each, player.id, player)
    details.refresh_streams(unfinished)


def _unfinished() -> QuerySet[Match]:
    return Match.objects.exclude(status="finished")


def _left_behind(player: str, matches: QuerySet[Match]) -> set[str]:
    """Those whose log names the player. Only the log tells who has left a lobby."""
    # Quotes in players' text are escaped in the log, and can't match.
    naming = StoredEvent.objects.filter(entry__contains=f'"player":"{player}"')
    found: set[str] = set()
    for ids in chunked(matches.values_list("id", flat=True), MAX_LOGS_PER_QUERY):
        found.update(naming.filter(match__in=ids).values_list("match", flat=True).distinct())
    return found


def _admitted_by(player: str) -> set[str]:
    """The unfinished match, if any, whose code let the player sign up."""
    live = Invite.objects.filter(match__in=_unfinished().values("id")).values_list("match", "code")
    return {
        match
        for admission in Admission.objects.filter(player=player)
        for match, code in live
        if codes.digest(code) == admission.digest
    }
