from typing import Any

from django.core.management.commands import migrate

from config.database.lifecycle import migration_lock


class Command(migrate.Command):
    """Django's `migrate`, which also creates the data folder and waits for other migrating processes."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with migration_lock():
            return super().execute(*args, **options)
