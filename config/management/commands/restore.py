import os
from collections import Counter
from pathlib import Path
from typing import Any

from django.core.management import call_command
from django.core.management.base import BaseCommand, CommandError, CommandParser

from config import database
from config.backups import file, store


class Command(BaseCommand):
    help = "Load a file made by `backup` into an empty store, SQLite or PostgreSQL: all of it or nothing."
    requires_system_checks = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("name", metavar="FILE", help="compressed or not; - for standard input")

    def handle(self, *, name: str, **_: Any) -> None:
        counts = Counter[str]()
        try:
            with os.fdopen(0, "rb") if name == "-" else Path(name).expanduser().open("rb") as source:
                header, body = file.read(source)
                with database.migration_lock():
                    store.load(header, body, counts)
        except file.BadBackup as reason:
            raise CommandError(f"Can't restore {name}: {reason}.") from None
        except OSError as error:
            raise CommandError(f"Can't read {name}: {error.strerror}.") from None
        call_command("migrate", verbosity=0, interactive=False)
        self.stdout.write(f"Restored {counts.total():,} rows, as of {header.made_at:%Y-%m-%d %H:%M:%S} UTC.")
        if header.key_check != store.key_check():
            self.stdout.write(
                "The old store had another secret key. Set TABLETOP_SECRET_KEY to it, or else\n"
                "stream tickets and retries of earlier requests will be refused."
            )
