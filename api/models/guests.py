from django.db import models
from django.utils import timezone

from api.models.accounts import Player
from events.fields import IdField


class Guest(models.Model):
    """A player whom a host has invited to a match by id.

    The row outlasts the invitation, so that a decline is remembered. The sweep deletes it once the match
    takes no more players.
    """

    pk = models.CompositePrimaryKey("match", "player")
    match = IdField()
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    inviter = models.ForeignKey(Player, models.CASCADE, related_name="+")
    # `open`, `declined`, `joined` or `ended`.
    status = models.TextField(default="open")
    # Whether they have ever declined this match. If so, a new invitation sends no notice.
    has_declined = models.BooleanField(default=False)
    # The version of the match in which they took a seat.
    joined_version = models.IntegerField(null=True)
    created_at = models.DateTimeField(default=timezone.now, db_index=True)

    def __str__(self) -> str:
        return f"Guest {self.player_id} of match {self.match}"
