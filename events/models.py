from django.db import models

from events.fields import IdField, new_id


class StoredEvent(models.Model):
    """A row of the log. Triggers refuse to change or remove it."""

    pk = models.CompositePrimaryKey("match", "version")
    match = IdField()
    version = models.IntegerField()
    # RFC 8785 text, because jsonb would not give back the bytes that were hashed.
    entry = models.TextField()

    class Meta:
        db_table = "events_event"

    def __str__(self) -> str:
        return f"Event {self.version} of match {self.match}"


class StoredText(models.Model):
    """The sealed part of an event with free text. A redaction deletes it. Triggers refuse to change it."""

    pk = models.CompositePrimaryKey("match", "version")
    match = IdField()
    version = models.IntegerField()
    # The words and their salt, as RFC 8785 text. The event's own row has `null` in their place.
    sealed = models.TextField()
    # The player who wrote it. A fork's copy has none.
    author = IdField(null=True)

    class Meta:
        db_table = "events_text"
        indexes = [
            models.Index(fields=["author"], name="text_author", condition=models.Q(author__isnull=False))
        ]

    def __str__(self) -> str:
        return f"Text of event {self.version} of match {self.match}"


class PendingRedaction(models.Model):
    """Texts that have yet to be redacted. Without a match, these are all texts of the player."""

    id = IdField(primary_key=True, default=new_id)
    # The match in which a text was first redacted, or the player who is being erased.
    origin = IdField(db_index=True)
    match = IdField(null=True)
    # The author who redacts them. Without one, the match is a fork and `versions` are those of its source.
    player = IdField(null=True)
    versions = models.JSONField(default=list)
    # Set once the words are deleted, if the match could not be loaded to take the events.
    retry_at = models.DateTimeField(null=True)

    def __str__(self) -> str:
        return f"Pending redaction {self.id}"


# Replaces the fingerprint of a move whose text was redacted. A retry is then replayed, whatever its body.
REDACTED_FINGERPRINT = b"redacted"


class Receipt(models.Model):
    """Records what a request with an Idempotency-Key wrote. It commits together with that."""

    # A hash of the player, the method, the path and the key.
    id = models.BinaryField(primary_key=True)
    # An HMAC of the body. A plain hash would reveal a bid to anyone who tries twelve tokens.
    fingerprint = models.BinaryField()
    # For a request to join the queue, the id of its entry.
    match = IdField()
    # The range of the events that it wrote, or of the numbers of its chat messages.
    after_version = models.IntegerField()
    last_version = models.IntegerField()
    # The event that holds the body's free text, if it had any.
    text_version = models.IntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["match", "text_version"],
                name="receipt_text",
                condition=models.Q(text_version__isnull=False),
            )
        ]

    def __str__(self) -> str:
        return f"Receipt for match {self.match} up to {self.last_version}"

    def insert(self, match: str, after_version: int = 0, last_version: int = 0) -> None:
        """For a request that writes no events. Raises IntegrityError if its key has been used."""
        self.match, self.after_version, self.last_version = match, after_version, last_version
        self.save(force_insert=True)
