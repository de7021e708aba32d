"""The behavior that both database backends share."""

from django.db.backends.base.base import BaseDatabaseWrapper


class PersistentWrapper(BaseDatabaseWrapper):
    """Keeps its connection open until it breaks."""

    @property
    def statement_timeout(self) -> int | None:
        """In seconds. Only servers and workers have one, because migrations and backups may take long."""
        return self.settings_dict.get("STATEMENT_TIMEOUT")

    def close_if_unusable_or_obsolete(self) -> None:
        """Django's `close_old_connections` calls this before and after each request, so it runs no query."""
        if self.connection is not None and not self.in_atomic_block and self.needs_new_connection():
            self.close()

    def needs_new_connection(self) -> bool:
        return self.errors_occurred
