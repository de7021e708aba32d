"""Issues and revokes invitations to a closed club."""

from django.db.models import Q

from api.accounts import invitations
from api.accounts.services import lock_player
from api.models import StaffAct
from api.models.devices import Admission, Invitation
from api.staff.acts.record import Actor
from games.engine.shapes import Refusal


def issue(actor: Actor, id: str, uses: int, days: int) -> str:
    """Returns the code. The invitation and its act both get `id`, so a repeated request issues nothing."""
    with lock_player(actor.staff):
        if StaffAct.objects.filter(id=id).exists():
            raise Refusal("invalid", "This invitation has already been issued. Its code is shown only once.")
        _, code = invitations.issue(actor.reason, uses, days, id)
        actor.record("issue_invitation", id=id, detail=f"Invitation {id}")
        return code


def revoke(actor: Actor, invitation: str) -> None:
    with lock_player(actor.staff):
        if not Invitation.objects.select_for_update().filter(id=invitation).first():
            raise Refusal("not_found", "This invitation has already been revoked, or has expired.")
        invitations.revoke(invitation)
        actor.record("revoke_invitation", detail=f"Invitation {invitation}")


def revoke_known_to(actor: Actor, player: str) -> None:
    """The one that they signed up with, and those that they issued as staff. Lock both players first."""
    issued = StaffAct.objects.filter(act="issue_invitation", staff=player).values("id")
    known = Q(id__in=issued) | Q(digest__in=Admission.objects.filter(player=player).values("digest"))
    for invitation in invitations.usable().filter(known).select_for_update().order_by("id"):
        revoke(actor, invitation.id)
