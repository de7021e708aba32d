from django.db import models
from django.db.models import Q

from events.fields import IdField


class MatchDetails(models.Model):
    """A match's title, description and publishing. Most matches have no row."""

    match = IdField(primary_key=True)
    title = models.TextField(blank=True)
    description = models.TextField(blank=True)
    # Who wrote each of them, so that an erasure takes exactly that player's words.
    title_author = IdField(null=True, db_index=True)
    description_author = IdField(null=True, db_index=True)
    is_published = models.BooleanField(default=False)
    # The ids of those who agree to publish it, and of those who have withdrawn, with spaces between.
    agreed = models.TextField(blank=True)
    withdrawn = models.TextField(blank=True)
    # Counts the changes, so that a stream can find one that it missed.
    revision = models.IntegerField(default=0)
    changed_at = models.DateTimeField(null=True, db_index=True)

    class Meta:
        verbose_name_plural = "match details"
        indexes = [models.Index(fields=["match"], name="details_published", condition=Q(is_published=True))]

    def __str__(self) -> str:
        return f"Details of match {self.match}"

    @property
    def author(self) -> str | None:
        author: str | None = self.title_author or self.description_author
        return author
