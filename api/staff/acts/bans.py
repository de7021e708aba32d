"""Bans a player, and lifts the ban."""

from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from api.accounts.services import lock_both
from api.details import services as details
from api.guests import ending as guests
from api.models import Player
from api.models.mail import MailedCode
from api.models.queue import QueueEntry
from api.shares import services as shares
from api.sign_in.device_codes import services as device_codes
from api.staff.acts import invitations, known_matches, seats
from api.staff.acts.record import Actor, existing
from games.engine.shapes import Refusal
from games.models import Delivery, Match, Member
from games.selectors.matches import load_available
from games.selectors.search import unfinished_matches_of
from games.services import invites, lobby

SLOWEST_COMMIT = timedelta(seconds=30)


def ban(actor: Actor, player: str, remove_seats: bool) -> int:
    """Returns the number of unfinished matches that the player still hosts or plays."""
    if player == actor.staff:
        raise Refusal("invalid", "You can't ban yourself.")
    # The search reads many logs, so it is made before the lock. Under it, only the latest changes are read.
    since = timezone.now() - SLOWEST_COMMIT
    known = known_matches.naming(player) | known_matches.admitting(player)
    with lock_both(actor.staff, player) as found:
        if existing(found).is_banned:
            raise Refusal("invalid", "This player is already banned.")
        Player.objects.filter(id=player).update(is_banned=True)
        actor.record("ban", found)
        known |= known_matches.naming(player, Q(updated_at__gte=since))
        _leave_matches(actor, existing(found), known, remove_seats)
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


def _leave_matches(actor: Actor, player: Player, known: set[str], remove_seats: bool) -> None:
    """Renews the invite codes of their own matches and of those in `known`."""
    own = Member.objects.filter(player=player.id).values("match")
    theirs = Q(id__in=own) | Q(id__in=known)
    # A join checks the code under the match's lock.
    locked = Match.objects.select_for_update().filter(theirs).exclude(status="finished").order_by("id")
    unfinished = list(locked.values_list("id", flat=True))
    invites.renew(*Match.objects.filter(theirs).order_by("id").values_list("id", flat=True))
    for each in load_available(locked) if remove_seats else []:
        if lobby.staff_can_remove(each.table, player.id) and not seats.are_rivals(
            each, actor.staff, player.id
        ):
            seats.remove_locked(actor, each, player.id, player)
    details.refresh_streams(unfinished)
