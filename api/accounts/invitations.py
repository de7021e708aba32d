"""Signing up to a closed club, with an invitation from staff or the code of a match."""

from datetime import timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from api.accounts import codes
from api.models.devices import Admission, Invitation
from events.fields import new_id
from games.engine.game import AnyGame
from games.engine.seating import NEWCOMER, can_join
from games.engine.shapes import Refusal
from games.engine.table import AnyTable
from games.selectors.matches import load
from games.services import invites

MAX_USES = 1000
MAX_DAYS = 365
MAX_NOTE_LENGTH = 200
MAX_INVITATIONS = 1000


def issue(note: str, uses: int, days: int, id: str | None = None) -> tuple[Invitation, str]:
    """Returns the row and the code, which is not stored. The caller records a StaffAct with the same id."""
    if not (1 <= uses <= MAX_USES and 1 <= days <= MAX_DAYS):
        raise Refusal(
            "invalid",
            f"An invitation has 1 to {MAX_USES} uses, and lasts 1 to {MAX_DAYS} days.",
            max_uses=MAX_USES,
            max_days=MAX_DAYS,
        )
    if len(note) > MAX_NOTE_LENGTH:
        raise Refusal("invalid", f"A note has {MAX_NOTE_LENGTH} characters at most.", max=MAX_NOTE_LENGTH)
    now, code = timezone.now(), codes.generate()
    if Invitation.objects.filter(expires_at__gt=now).count() >= MAX_INVITATIONS:
        raise Refusal(
            "too_many", f"There are {MAX_INVITATIONS} invitations. Revoke one first.", max=MAX_INVITATIONS
        )
    expires_at = now + timedelta(days=days)
    row = Invitation.objects.create(
        id=id or new_id(), digest=codes.digest(code), note=note, uses=uses, expires_at=expires_at
    )
    return row, code


def revoke(id: str) -> None:
    """Those who have signed up with it stay."""
    Invitation.objects.filter(id=id).delete()


def usable() -> QuerySet[Invitation]:
    return Invitation.objects.filter(expires_at__gt=timezone.now(), used__lt=F("uses"))


def link(origin: str, code: str) -> str:
    return f"{origin}/#/welcome/{code}"


@transaction.atomic
def admit(player: str, typed: str) -> None:
    """Spend the code on a new player. Call it in the transaction that creates them."""
    code = codes.normalize(typed)
    if not code:
        raise _refused(
            "This club is closed. You need an invitation, or the code of a match with a free seat."
        )
    digest = codes.digest(code)
    if not usable().filter(digest=digest).update(used=F("used") + 1):
        _check_match_code(code, digest)
    Admission.objects.create(player_id=player, digest=digest)


def _check_match_code(code: str, digest: str) -> None:
    match = invites.match_of(code)
    locked = load(match, lock=True) if match else None
    # The code is checked again under the lock, because a removal changes it.
    if locked is None or invites.match_of(code) != match:
        raise _refused("This code is wrong, used up or expired. Ask for a new one.")
    if not (free := _free_seats(*locked)):
        raise _refused("This code's match has no free seat. Ask for another invitation.")
    # Signing up takes no seat, so each earlier newcomer who is not seated counts against a free one.
    if Admission.objects.filter(digest=digest).exclude(player__in=locked.table.people).count() >= free:
        raise _refused("This code has let in a newcomer for each free seat. Ask for another invitation.")


def _free_seats(game: AnyGame, table: AnyTable) -> int:
    if not can_join(game, table, NEWCOMER, has_code=True):
        return 0
    return table.max_seats - sum(not (seat.resigned or seat.is_open) for seat in table.seats)


def _refused(detail: str) -> Refusal:
    return Refusal("invitation_needed", detail)
