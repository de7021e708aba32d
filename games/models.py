"""Match and Member are projections of the log. The other tables can't be rebuilt from it."""

from django.db import models
from django.db.models import Q

from events.fields import IdField, new_id


class Match(models.Model):
    """A snapshot of the table, and the columns by which matches are found."""

    id = IdField(primary_key=True)
    game = models.TextField()
    rules = models.IntegerField()
    is_public = models.BooleanField()
    forked_from = IdField(null=True)
    created_at = models.DateTimeField()

    version = models.IntegerField()
    status = models.TextField()
    # It holds the seed and the face-down bids.
    snapshot = models.BinaryField()
    # The format of the snapshot: see `snapshots.format_of`.
    stamp = models.TextField()
    has_room = models.BooleanField()
    has_people = models.BooleanField()
    # The ids of the people whose turn it is, with spaces between.
    awaited = models.TextField()
    updated_at = models.DateTimeField()
    due_at = models.DateTimeField(null=True)
    # When the sweep is next to send a wake-up.
    wake_at = models.DateTimeField(null=True)
    # How often the step that was due at `failed_version` has failed. A later version makes both obsolete.
    failed_version = models.IntegerField(null=True)
    failures = models.IntegerField(null=True)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["updated_at", "id"], name="match_public", condition=Q(is_public=True)),
            models.Index(
                fields=["updated_at", "id"], name="match_joinable", condition=Q(is_public=True, has_room=True)
            ),
            models.Index(fields=["forked_from"], name="match_fork", condition=Q(forked_from__isnull=False)),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"


class Member(models.Model):
    """A match's host, or a player with a seat in it."""

    pk = models.CompositePrimaryKey("match", "player")
    match = IdField()
    player = IdField(db_index=True)
    has_resigned = models.BooleanField()

    def __str__(self) -> str:
        return f"Player {self.player} in match {self.match}"


class Invite(models.Model):
    """A match's code. It stays out of the log, which a public match shows to everyone."""

    match = IdField(primary_key=True)
    code = models.CharField(max_length=9, unique=True)

    def __str__(self) -> str:
        return f"Invite to match {self.match}"


class Departure(models.Model):
    """An erased player who still has to leave a match, because the server could not load it at the time."""

    pk = models.CompositePrimaryKey("match", "player")
    match = IdField()
    player = IdField()
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Departure of player {self.player} from match {self.match}"


class Delivery(models.Model):
    """A webhook that its receiver has yet to accept."""

    id = IdField(primary_key=True, default=new_id)
    body = models.TextField()
    attempts = models.IntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    def __str__(self) -> str:
        return f"Delivery {self.id}"
