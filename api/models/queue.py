from django.db import models
from django.db.models import Q

from api.models.accounts import Player
from api.models.expiring import Expiring
from events.fields import IdField, new_id


class QueueEntry(Expiring):
    """A player's request for a quick match. It usually lapses before it expires: see `api.queue.presence`."""

    id = IdField(primary_key=True, default=new_id)
    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    game = models.TextField()
    seats = models.IntegerField()
    rated = models.BooleanField()
    allow_bots = models.BooleanField()
    bots_after_seconds = models.IntegerField(null=True)
    entropy = models.TextField(null=True)  # noqa: DJ001
    # As it was when the player queued, so that a sweep reads no ratings.
    rating = models.IntegerField()
    created_at = models.DateTimeField()
    seen_at = models.DateTimeField()
    # After its table has failed to start, the entry is passed over until this time.
    retry_at = models.DateTimeField(null=True)
    # Set in the transaction that starts the match.
    match = IdField(null=True)

    class Meta:
        indexes = [models.Index(fields=["seen_at"], name="queue_waiting", condition=Q(match__isnull=True))]

    def __str__(self) -> str:
        return f"Queue entry {self.id}"
