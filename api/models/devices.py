"""Device codes, and invitations to a closed club. Each code is stored only as a keyed digest."""

from django.db import models
from django.utils import timezone

from api.models.accounts import Player, Token
from api.models.expiring import Expiring
from events.fields import IdField, new_id


class DeviceCode(Expiring):
    digest = models.CharField(max_length=64, primary_key=True)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # The token that asked for it, so that revoking a stolen phone ends its codes. None if staff made it.
    token = models.ForeignKey(Token, models.CASCADE, null=True, related_name="+")

    def __str__(self) -> str:
        return f"Device code of player {self.player_id}"


class Invitation(Expiring):
    """Staff's permission for a number of people to sign up. The StaffAct that issued it has the same id."""

    id = IdField(primary_key=True, default=new_id)
    digest = models.CharField(max_length=64, unique=True)
    note = models.TextField(blank=True)
    uses = models.IntegerField()
    used = models.IntegerField(default=0)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Invitation {self.id}"


class Admission(models.Model):
    """The code that a player signed up with. It limits how many a match's code lets in, and a ban ends it."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="+")
    digest = models.CharField(max_length=64, db_index=True)

    def __str__(self) -> str:
        return f"Admission of player {self.player_id}"
