from django.db import models
from django.utils import timezone

from events.fields import IdField, new_id


class Player(models.Model):
    id = IdField(primary_key=True, default=new_id)
    name = models.TextField()
    is_staff = models.BooleanField(default=False)
    # A ban deletes no token and no sign-in method, so that lifting it lets the player back in.
    is_banned = models.BooleanField(db_default=False)
    is_bot = models.BooleanField(db_default=False)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.name


class Token(models.Model):
    id = IdField(primary_key=True, default=new_id)
    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    # A token is 256 random bits, so a plain SHA-256 hides it.
    digest = models.CharField(max_length=64, unique=True)
    label = models.TextField(blank=True)
    # Only the day, so that a token costs one write a day.
    last_used_on = models.DateField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Token {self.id}"
