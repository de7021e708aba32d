"""What is known of people. None of it is in the log, so all of it can be erased."""

from django.db import models
from django.utils import timezone

from events.fields import IdField, new_id


class Player(models.Model):
    id = IdField(primary_key=True, default=new_id)
    name = models.TextField()
    is_staff = models.BooleanField(default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    id = IdField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    # A token is 256 random bits, so a plain SHA-256 hides it.
    digest = models.CharField(max_length=64, unique=True)
    label = models.TextField(blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.id}"


class Message(models.Model):
    """Table talk. An erased message leaves its row, blank, so that its number is never given out again."""

    id = IdField(primary_key=True, default=new_id)
    match = IdField()
    number = models.IntegerField()
    player = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="messages")
    text = models.TextField(blank=True)
    # Counts the changes to a match's talk, erasures included, so that a stream can tell what it missed.
    revision = models.IntegerField()
    # Hashes of the Idempotency-Key and of the request that posted it.
    key = models.CharField(max_length=64, blank=True)
    request = models.CharField(max_length=64, blank=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["match", "number"], name="message_number"),
            models.UniqueConstraint(fields=["match", "revision"], name="message_revision"),
        ]

    def __str__(self) -> str:
        return f"Message {self.number} of match {self.match}"
