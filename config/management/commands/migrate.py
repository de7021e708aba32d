from typing import Any

from django.core.management.commands import migrate

from config.database import migration_lock


class Command(migrate.Command):
    """Django's `migrate`, which here also makes the data folder and waits for others who migrate."""

    def execute(self, *args: Any, **options: Any) -> Any:
        with migration_lock():
            return super().execute(*args, **options)
