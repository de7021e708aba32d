"""Match, Checkpoint, Member, Result and Standing are projections of the log. The others can't be rebuilt."""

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
    # A release that kept no results left it false. Null if the sweep then failed to replay the log.
    has_results = models.BooleanField(null=True, db_default=False)

    class Meta:
        verbose_name_plural = "matches"
        indexes = [
            models.Index(fields=["due_at"], name="match_due", condition=Q(due_at__isnull=False)),
            models.Index(fields=["updated_at", "id"], name="match_public", condition=Q(is_public=True)),
            models.Index(
                fields=["updated_at", "id"], name="match_joinable", condition=Q(is_public=True, has_room=True)
            ),
            models.Index(fields=["updated_at"], name="match_changed"),
            models.Index(fields=["created_at", "id"], name="match_created"),
            models.Index(
                fields=["created_at", "id"], name="match_public_created", condition=Q(is_public=True)
            ),
            models.Index(fields=["forked_from"], name="match_fork", condition=Q(forked_from__isnull=False)),
            models.Index(
                fields=["game", "rules"],
                name="match_without_results",
                condition=Q(status="finished", has_results=False),
            ),
        ]

    def __str__(self) -> str:
        return f"{self.game} {self.id}"


class Checkpoint(models.Model):
    """A match's snapshot at an earlier version, so that reading its past replays only a few events."""

    pk = models.CompositePrimaryKey("match", "version")
    match = IdField()
    version = models.IntegerField()
    snapshot = models.BinaryField()
    stamp = models.TextField()

    def __str__(self) -> str:
        return f"Checkpoint {self.version} of match {self.match}"


class Member(models.Model):
    """A player who takes part in a match, or is invited to it."""

    pk = models.CompositePrimaryKey("match", "player")
    match = IdField()
    player = IdField(db_index=True)
    # Also set for a watcher. Such a match does not count towards the player's limit.
    has_resigned = models.BooleanField()
    is_invited = models.BooleanField(db_default=False)

    def __str__(self) -> str:
        return f"Player {self.player} in match {self.match}"


class Result(models.Model):
    """How one seat ended a match that had started."""

    pk = models.CompositePrimaryKey("match", "seat")
    match = IdField()
    seat = models.IntegerField()
    # Null for a built-in bot or an automaton.
    player = IdField(null=True)
    game = models.TextField()
    finished_at = models.DateTimeField()
    result = models.TextField()
    place = models.IntegerField()
    is_fork = models.BooleanField()
    is_queued = models.BooleanField()
    # Whether it changes the player's rating: the match is rated, and it counted.
    is_rated = models.BooleanField()

    # `projections.standings` writes the rest after the match's own transaction.
    is_pending = models.BooleanField(default=True)
    is_in_standing = models.BooleanField(default=False)
    rating_before = models.FloatField(null=True)
    uncertainty_before = models.FloatField(null=True)
    rating = models.FloatField(null=True)
    uncertainty = models.FloatField(null=True)

    class Meta:
        indexes = [
            models.Index(fields=["player", "game", "is_rated", "finished_at", "match"], name="result_player"),
            models.Index(
                fields=["player", "finished_at", "match"], name="result_rated", condition=Q(is_rated=True)
            ),
            models.Index(
                fields=["game", "finished_at", "match"], name="result_pending", condition=Q(is_pending=True)
            ),
        ]

    def __str__(self) -> str:
        return f"Result of seat {self.seat} in match {self.match}"


class Standing(models.Model):
    """A player's totals and rating in one game."""

    pk = models.CompositePrimaryKey("player", "game")
    player = IdField()
    game = models.TextField()
    played = models.IntegerField(default=0)
    won = models.IntegerField(default=0)
    lost = models.IntegerField(default=0)
    drawn = models.IntegerField(default=0)
    left = models.IntegerField(default=0)
    # The rated matches that counted. The rating and its uncertainty are null until there is one.
    matches = models.IntegerField(default=0)
    rating = models.FloatField(null=True)
    uncertainty = models.FloatField(null=True)
    # The ids of opponents met through the queue, with spaces between. Only as many as listing needs.
    opponents = models.TextField(default="")
    is_listed = models.BooleanField(default=False)

    class Meta:
        indexes = [
            models.Index(
                fields=["game", "-rating", "player"], name="leaderboard", condition=Q(is_listed=True)
            )
        ]

    def __str__(self) -> str:
        return f"Standing of player {self.player} in {self.game}"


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


class Downtime(models.Model):
    """A time in which no web process, or no worker, was running. Clocks stand still during it.

    For each role, the row with no end holds the time of its last heartbeat.
    """

    id = IdField(primary_key=True, default=new_id)
    role = models.TextField()
    started_at = models.DateTimeField()
    ended_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["role"], condition=Q(ended_at__isnull=True), name="one_heartbeat")
        ]

    def __str__(self) -> str:
        return f"Downtime of the {self.role} from {self.started_at}"


class Delivery(models.Model):
    """A row of the outbox: a webhook, a mail or a push message that its receiver has yet to accept."""

    id = IdField(primary_key=True, default=new_id)
    channel = models.TextField(db_default="webhook")
    # It holds no secret, since backups keep it.
    body = models.TextField()
    # The player whom it is for. Erasing them deletes it.
    player = IdField(null=True, db_index=True)
    # A newer delivery with the same channel, player and tag replaces this one.
    tag = models.TextField(db_default="")
    # Set if the channel has several receivers, so that each can be paused alone.
    host = models.TextField(db_default="")
    is_urgent = models.BooleanField(db_default=False)
    expires_at = models.DateTimeField(null=True)
    attempts = models.IntegerField(default=0)
    due_at = models.DateTimeField(db_index=True)

    class Meta:
        indexes = [models.Index(fields=["channel", "is_urgent", "due_at"], name="delivery_next")]

    def __str__(self) -> str:
        return f"Delivery {self.id}"
