"""The read model of Rainbow World. Its tables and their migrations belong to the `games` app."""

from django.db import models

from events.fields import IdField


class Stack(models.Model):
    """A stack of Rainbow World cards."""

    pk = models.CompositePrimaryKey("match", "number")
    match = IdField()
    number = models.IntegerField()
    topic = models.TextField(null=True)  # noqa: DJ001
    merged_into = models.IntegerField(null=True)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Stack {self.number} of match {self.match}"


class Card(models.Model):
    """A Rainbow World card, with its current status."""

    pk = models.CompositePrimaryKey("match", "number")
    match = IdField()
    number = models.IntegerField()
    stack = models.IntegerField()
    kind = models.TextField()
    color = models.TextField(null=True)  # noqa: DJ001
    text = models.TextField(null=True)  # noqa: DJ001
    earlier_texts = models.JSONField(db_default=[])
    seat = models.IntegerField()
    awarded_by = models.JSONField()
    status = models.TextField()
    written_at_version = models.IntegerField()
    buried_by = models.IntegerField(null=True)
    buried_at_version = models.IntegerField(null=True)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Card {self.number} of match {self.match}"
