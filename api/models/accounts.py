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
